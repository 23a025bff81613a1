"""Finds the labelled lines under each time axis, and the labelled numbers outside them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from tieout_shared.layout.axes import Axis, axes_in
from tieout_shared.layout.units import scale_in
from tieout_shared.periods import Period
from tieout_shared.workbook import Cell, Sheet, Value, Workbook

Grid = Sequence[Sequence[Value]]
ACTUAL = re.compile(r"\b(actuals?|historic(al)?|hist)\b|\d\s?\(?a\)?$", re.IGNORECASE)
FORECAST = re.compile(r"\b(forecast|budget|plan|proj\w*|estimates?)\b|\d\s?\(?[efpb]\)?$", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Table:
    sheet: Sheet
    axis: Axis
    transposed: bool
    scale: float
    actual: frozenset[int]

    def cell(self, index: int, position: int) -> Cell:
        row, column = (position, index) if self.transposed else (index, position)
        return Cell(self.sheet.name, row + 1, column + 1)


class Reading(NamedTuple):
    cell: Cell
    period: Period
    value: float
    """As it stands in the cell."""
    actual: bool


@dataclass(frozen=True, eq=False)
class Line:
    """A labelled row, or column, of numbers over time."""

    label: str
    table: Table
    index: int
    row: Sequence[Value]

    @cached_property
    def readings(self) -> tuple[Reading, ...]:
        return tuple(
            Reading(self.table.cell(self.index, position), period, value, position in self.table.actual)
            for position, period in self.table.axis.periods.items()
            if isinstance(value := self.row[position], float)
        )

    @property
    def cells(self) -> list[Cell]:
        return [reading.cell for reading in self.readings]

    @property
    def values(self) -> list[float]:
        return [reading.value for reading in self.readings]


class Entry(NamedTuple):
    """One number beside its label."""

    label: str
    cell: Cell
    value: float

    @property
    def cells(self) -> list[Cell]:
        return [self.cell]

    @property
    def values(self) -> list[float]:
        return [self.value]


@dataclass(frozen=True, eq=False)
class Layout:
    lines: list[Line]
    entries: list[Entry]
    texts: dict[Cell, str]
    """Every cell that holds text."""

    @cached_property
    def _by_place(self) -> dict[tuple[str, bool, int], list[Line]]:
        places: dict[tuple[str, bool, int], list[Line]] = {}
        for line in self.lines:
            places.setdefault((line.table.sheet.name, line.table.transposed, line.index + 1), []).append(line)
        return places

    def locate(self, cell: Cell) -> Iterator[tuple[Line, Reading]]:
        for place in ((cell.sheet, False, cell.row), (cell.sheet, True, cell.column)):
            for line in self._by_place.get(place, ()):
                yield from ((line, reading) for reading in line.readings if reading.cell == cell)


@lru_cache(maxsize=2)
def layout_of(workbook: Workbook) -> Layout:
    layout = Layout([], [], {})
    for sheet in workbook.sheets.values():
        texts = {
            Cell(sheet.name, row, column): value
            for row, values in enumerate(sheet.rows, 1)
            for column, value in enumerate(values, 1)
            if type(value) is str
        }
        scale = scale_in(text for cell, text in texts.items() if cell.row <= 8)
        lines = [
            *lines_in(sheet, sheet.rows, False, scale),
            *lines_in(sheet, list(zip(*sheet.rows, strict=True)), True, scale),
        ]
        layout.lines.extend(lines)
        layout.entries.extend(entries_in(sheet, texts))
        layout.texts.update(texts)
    return layout


def lines_in(sheet: Sheet, grid: Grid, transposed: bool, scale: float) -> Iterator[Line]:
    headers = {index: axes for index, row in enumerate(grid) if (axes := axes_in(row))}
    for header, axes in headers.items():
        for axis in axes:
            below = (i for i, others in headers.items() if i > header and any(overlap(axis, o) for o in others))
            body = [
                index
                for index in range(header + 1, next(below, len(grid)))
                if any(type(grid[index][position]) is float for position in axis.periods)
            ]
            table = Table(sheet, axis, transposed, scale, actual_positions(grid, header, axis))
            columns = label_columns([grid[index] for index in body], min(axis.periods))
            for index in body:
                if label := next((text for at in columns if isinstance(text := grid[index][at], str)), None):
                    yield Line(label.strip(), table, index, grid[index])


def overlap(one: Axis, other: Axis) -> bool:
    return not one.periods.keys().isdisjoint(other.periods)


def label_columns(rows: Grid, before: int) -> list[int]:
    """Columns to the left of the axis, those with the most distinct texts first."""
    texts = {(at, value) for row in rows for at, value in enumerate(row[:before]) if isinstance(value, str)}
    counts = Counter(at for at, _ in texts)
    return sorted(counts, key=lambda at: (-counts[at], at))


def actual_positions(grid: Grid, header: int, axis: Axis) -> frozenset[int]:
    """A mark holds until the next one. Marks count only where the same row also marks a forecast, or marks all."""
    for row in grid[max(header - 3, 0) : header + 3]:
        marks = {at: text for at in axis.periods if isinstance(text := row[at], str)}
        actual = {at for at, text in marks.items() if ACTUAL.search(text)}
        forecast = {at for at, text in marks.items() if FORECAST.search(text)} - actual
        if actual and (forecast or len(actual) == len(axis.periods)):
            return frozenset(at for at in axis.periods if at < min(forecast, default=len(row)))
    return frozenset()


def entries_in(sheet: Sheet, texts: dict[Cell, str]) -> Iterator[Entry]:
    for (_, row, column), label in texts.items():
        beside = [(at, value) for at in range(column + 1, column + 4) if (value := sheet.value(row, at)) is not None]
        numbers = [(at, value) for at, value in beside if isinstance(value, float)]
        if numbers and numbers[0] == beside[0] and len(numbers) < 3:
            yield Entry(label.strip(), Cell(sheet.name, row, numbers[0][0]), numbers[0][1])
