"""The finance vocabulary of `vocabulary/evidence.toml`, as terms."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from tieout_shared import datafiles
from tieout_shared.evidence.words import Terms, terms

Group = Literal["statements", "items", "measures", "topics"]
GROUPS: tuple[Group, ...] = ("statements", "measures", "items", "topics")


@dataclass(frozen=True, eq=False)
class Entry:
    group: Group
    key: str
    labels: tuple[str, ...]
    printed: tuple[Terms, ...]
    asked: tuple[Terms, ...]
    titles: tuple[Terms, ...]
    parts: tuple[str, ...]
    """The keys of the items that make up a measure or a statement."""
    statement: str | None

    @property
    def wordings(self) -> tuple[Terms, ...]:
        """What counts as a mention in a passage. A topic's everyday names are too loose for that."""
        return self.printed if self.group == "topics" else self.asked


def vocabulary() -> dict[str, Any]:
    return datafiles.load("tieout_shared.vocabulary", "evidence.toml")


@cache
def entries(group: Group) -> dict[str, Entry]:
    def entry(key: str, words: dict[str, Any]) -> Entry:
        printed, asked, titles = (tuple(map(terms, words.get(side, ()))) for side in ("labels", "asked", "titles"))
        asked += () if group == "topics" else printed
        parts = tuple(words.get("parts", ()))
        return Entry(group, key, tuple(words["labels"]), printed, asked, titles, parts, words.get("in"))

    return {key: entry(key, words) for key, words in vocabulary()[group].items()}


@cache
def phrases() -> dict[Terms, Entry]:
    """Every phrase that a question may use. A measure's name wins over an item's."""
    return {phrase: entry for group in reversed(GROUPS) for entry in entries(group).values() for phrase in entry.asked}


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(terms(" ".join(vocabulary()["words"][name])))
