"""Looks for a topic among a model's labels. The words are in `terms.toml`."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from textwrap import shorten
from typing import NamedTuple

from tieout_shared import datafiles
from tieout_shared.display import number, percent
from tieout_shared.layout import Entry, Line
from tieout_shared.workbook import Cell
from tieout_shared.workbook.graph import Precedents

LONGEST_QUOTATION = 60
OPENING = re.compile(r"(?!.*\|)[\w ]+(?![?*{])")
RATE = re.compile(r"%|rate|churn|margin|conver|quote|kosten|burden|benefit", re.I)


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


def numbers(match: Labelled) -> Iterator[tuple[Cell, float]]:
    """One at a time: most questions are settled by a line's first few cells."""
    if isinstance(match, Line):
        row, table = match.row, match.table
        return ((table.cell(match.index, at), value) for at in table.axis.periods if type(value := row[at]) is float)
    return zip(match.cells, match.values, strict=False)


def first_number(match: Labelled) -> tuple[Cell, float | None]:
    return next(((cell, value) for cell, value in numbers(match) if value), None) or (match.cells[0], None)


def feeds(match: Labelled, precedents: Precedents) -> bool:
    in_one_row = isinstance(match, Line) and not match.table.transposed
    if in_one_row and first_number(match)[0][:2] not in precedents.columns:
        return False
    return any(cell in precedents for cell, _ in numbers(match))


def quoted(match: Labelled) -> str:
    label = shorten(match.label, LONGEST_QUOTATION, placeholder="…")
    return f"“{match.label[:LONGEST_QUOTATION] if label == '…' else label}”"


def described(match: Labelled) -> str:
    cell, value = first_number(match)
    if value is None:
        return f"{quoted(match)} is at {cell}"
    is_rate = abs(value) < 1 and RATE.search(match.label)
    return f"{quoted(match)} is {percent(value) if is_rate else number(value)} at {cell}"


@dataclass(frozen=True)
class Found:
    sought: str
    matches: list[Labelled]
    """The likeliest first."""
    near_miss: tuple[Labelled, str] | None = None
    """A line on the topic that does not count, and a clause that says why."""

    def __bool__(self) -> bool:
        return bool(self.matches)

    @property
    def sentence(self) -> str | None:
        if self.matches:
            return f"{described(self.matches[0])}."
        return f"{described(self.near_miss[0])}{self.near_miss[1]}." if self.near_miss else None

    @property
    def cells(self) -> list[Cell]:
        return [cell for match in self.matches for cell in match.cells]

    @property
    def cited(self) -> list[Cell]:
        return [first_number(match)[0] for match in self.matches[:1] or (self.near_miss or ())[:1]]

    @property
    def rates(self) -> list[float]:
        return [value for match in self.matches for value in match.values if 0 < value <= 1]

    def where(self, counts: Callable[[Labelled], object], otherwise: str = "") -> Found:
        near_miss = (self.matches[0], otherwise) if self.matches else self.near_miss
        return Found(self.sought, list(filter(counts, self.matches)), near_miss)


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
        matches = (entry for label in self.hits(topic) for entry in self.groups[label])
        return [entry for entry in matches if isinstance(entry, Mention) or any(entry.values)]
