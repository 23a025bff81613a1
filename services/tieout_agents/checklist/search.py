"""Looks for a topic among a model's labels. The words are in `terms.toml`."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from tieout_shared import datafiles
from tieout_shared.layout import Entry, Line
from tieout_shared.workbook import Cell


class Mention(NamedTuple):
    label: str
    cell: Cell

    @property
    def cells(self) -> list[Cell]:
        return [self.cell]

    @property
    def values(self) -> list[float]:
        return []


Labelled = Line | Entry | Mention


@dataclass(frozen=True)
class Found:
    sought: str
    matches: list[Labelled]

    def __bool__(self) -> bool:
        return bool(self.matches)

    def __str__(self) -> str:
        first = self.matches[0]
        label = f"“{' '.join(first.label.split())[:80]}”"
        numbers = ((cell, value) for cell, value in zip(first.cells, first.values, strict=False) if value)
        if not (number := next(numbers, None)):
            return f"{label} is at {first.cells[0]}."
        cell, value = number
        return f"{label} is {value:{',.0f' if abs(value) >= 100 else '.3g'}} at {cell}."

    @property
    def cells(self) -> list[Cell]:
        return [cell for match in self.matches for cell in match.cells]

    @property
    def cited(self) -> list[Cell]:
        return [match.cells[0] for match in self.matches[:2]]

    @property
    def rates(self) -> list[float]:
        return [value for match in self.matches for value in match.values if 0 < value <= 1]


@cache
def term(topic: str) -> tuple[str, re.Pattern[str]]:
    entry = datafiles.load(__package__, "terms.toml")[topic]
    return entry["name"], re.compile(rf"\b(?:{'|'.join(entry['words'])})\b")


class Index:
    """All distinct labels in one string, so that a topic costs one scan."""

    def __init__(self, labelled: Iterable[Labelled]) -> None:
        self.groups: dict[str, list[Labelled]] = {}
        for entry in labelled:
            self.groups.setdefault(" ".join(entry.label.casefold().replace("_", " ").split()), []).append(entry)
        self.labels = list(self.groups)
        self.text = "\n".join(self.labels)
        self.starts = list(accumulate((len(label) + 1 for label in self.labels), initial=0))

    def search(self, topic: str) -> Found:
        name, pattern = term(topic)
        numbers = dict.fromkeys(bisect_right(self.starts, hit.start()) - 1 for hit in pattern.finditer(self.text))
        matches = (entry for number in numbers for entry in self.groups[self.labels[number]])
        return Found(name, [entry for entry in matches if isinstance(entry, Mention) or any(entry.values)])
