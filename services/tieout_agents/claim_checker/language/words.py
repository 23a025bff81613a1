"""The words of pitch decks, from `words.toml`."""

import re
from functools import cache
from typing import Any, NamedTuple

from tieout_shared import datafiles

COMMON = {"the", "and", "our", "with", "for", "are", "has", "have", "from", "that", "this", "was", "over", "per"}
SET_ASIDE = re.compile(r"\b(?:before|after|excluding|net of|without)(?: any)? $", re.IGNORECASE)
"""In "8% growth before churn", churn is not what is measured."""


class Mention(NamedTuple):
    metric: str
    start: int
    end: int


def table(name: str) -> dict[str, Any]:
    entries: dict[str, Any] = datafiles.load(__package__, "words.toml")[name]
    return entries


@cache
def whole_words(*wordings: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(wordings)})(?!\w)", re.IGNORECASE)


def cue(name: str, text: str) -> re.Match[str] | None:
    return whole_words(*table("cues")[name]).search(text)


def units_of(metric: str) -> list[str]:
    return list(table("metrics")[metric]["units"])


def mentions_in(text: str) -> list[Mention]:
    found = {
        Mention(metric, *hit.span())
        for metric, entry in table("metrics").items()
        for wording in entry["words"]
        for hit in whole_words(wording).finditer(text)
        if not SET_ASIDE.search(text, max(hit.start() - 16, 0), hit.start())
    }

    def inside_another(one: Mention) -> bool:
        return any(o.start <= one.start and one.end <= o.end and o.end - o.start > one.end - one.start for o in found)

    return sorted((mention for mention in found if not inside_another(mention)), key=lambda m: (m.start, m.metric))


def topic_words(text: str) -> set[str]:
    """Five letters stand for a word, whatever its ending."""
    return {word[:5].removesuffix("s") for word in re.findall(r"[^\W\d]{3,}", text.casefold()) if word not in COMMON}
