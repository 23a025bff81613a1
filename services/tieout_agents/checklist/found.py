"""What a search found, and how it is quoted as evidence."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from textwrap import shorten
from typing import NamedTuple

from tieout_shared.display import number, percent
from tieout_shared.layout import Entry, Line
from tieout_shared.workbook import Cell
from tieout_shared.workbook.graph import Precedents

LONGEST_QUOTATION = 60
RATE = re.compile(r"%|rate|churn|margin|conver|quote|kosten|burden|benefit|tax|vat|pension|attainment|shock", re.I)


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


def is_rate(match: Labelled) -> bool:
    return 0 < max(match.values) < 1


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
    written = percent(value) if abs(value) < 1 and RATE.search(match.label) else number(value)
    return f"{quoted(match)} is {written} at {cell}"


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
    def values(self) -> list[float]:
        return [value for match in self.matches for value in match.values]

    @property
    def rates(self) -> list[float]:
        return [value for value in self.values if 0 < value <= 1]

    def where(self, counts: Callable[[Labelled], object], otherwise: str = "") -> Found:
        near_miss = (self.matches[0], otherwise) if self.matches else self.near_miss
        return Found(self.sought, list(filter(counts, self.matches)), near_miss)
