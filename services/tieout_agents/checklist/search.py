"""Looks for a topic among a model's labels. The words are in `terms.toml`."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from tieout_agents.checklist.found import Labelled
from tieout_shared import datafiles

OPENING = re.compile(r"(?!.*\|)[\w ]+(?![?*{])")


class Term(NamedTuple):
    name: str
    words: Sequence[str]
    parts: Sequence[str] = ()
    unless: Sequence[str] = ()
    series: Sequence[str] = ()

    def hits(self, text: str) -> Iterable[re.Match[str]]:
        words = "|".join(possible(self.words, text))
        pattern = "|".join([rf"\b(?:{words})\b"] * bool(words) + possible(self.parts, text))
        return re.finditer(pattern, text, re.MULTILINE) if pattern else ()


def term(topic: str) -> Term:
    return Term(**datafiles.load(__package__, "terms.toml")[topic])


def possible(patterns: Iterable[str], text: str) -> list[str]:
    """Those whose plain opening letters the text has. Compiling and running the rest would be most of the work."""
    return [pattern for pattern in patterns if not (opening := OPENING.match(pattern)) or opening[0] in text]


def plain(label: str) -> str:
    return " ".join(label.casefold().replace("_", " ").split())


class Index:
    """All distinct labels in one string, so that a topic costs one scan."""

    def __init__(self, labelled: Iterable[tuple[str, Labelled]]) -> None:
        self.groups: dict[str, list[Labelled]] = {}
        for label, entry in labelled:
            self.groups.setdefault(plain(label), []).append(entry)
        self.labels = list(self.groups)
        self.text = "\n".join(self.labels)
        self.starts = list(accumulate((len(label) + 1 for label in self.labels), initial=0))

    def hits(self, topic: str) -> dict[str, str]:
        """Each label on the topic, and its words that say so. Labels that say least besides come first."""
        sought = term(topic)
        hits = {self.labels[bisect_right(self.starts, hit.start()) - 1]: hit[0] for hit in sought.hits(self.text)}
        veto = "|".join(possible(sought.unless, "\n".join(hits))) if hits else ""
        labels = sorted(hits, key=lambda label: len(label) - len(hits[label]))
        return {label: hits[label] for label in labels if not (veto and re.search(veto, label))}

    def search(self, topic: str) -> list[Labelled]:
        return [entry for label in self.hits(topic) for entry in self.groups[label]]
