"""The parts of a layout. A table that runs down the rows is read as its transpose, so one code serves both."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from tieout_shared.layout.axes import Axis, Grid
from tieout_shared.periods import Period
from tieout_shared.workbook import Cell, Sheet, Value


@dataclass(eq=False)
class Table:
    sheet: Sheet
    grid: Grid
    transposed: bool
    header: int
    axis: Axis
    captions: list[str]
    """The texts over the table and in its corner, nearest first."""
    lines: list[Line] = field(default_factory=list)
    number: int = 0
    """Its place among the workbook's tables."""
    stated_scale: float | None = None
    actual: frozenset[int] = frozenset()

    @property
    def scale(self) -> float:
        return self.stated_scale or 1

    def cell(self, index: int, position: int) -> Cell:
        row, column = (position, index) if self.transposed else (index, position)
        return Cell(self.sheet.name, row + 1, column + 1)


class Reading(NamedTuple):
    cell: Cell
    period: Period
    value: float
    """As it stands in the cell."""
    actual: bool


@dataclass(eq=False)
class Line:
    """A labelled row, or column, of numbers over time."""

    label: str
    table: Table
    index: int
    heading: str = ""
    remarks: Sequence[str] = ()
    """Other texts beside the label, such as its unit."""

    @property
    def row(self) -> Sequence[Value]:
        return self.table.grid[self.index]

    @cached_property
    def readings(self) -> tuple[Reading, ...]:
        table, row = self.table, self.row
        return tuple(
            Reading(table.cell(self.index, position), period, value, position in table.actual)
            for position, period in table.axis.periods.items()
            if type(value := row[position]) is float
        )

    @property
    def cells(self) -> list[Cell]:
        return [reading.cell for reading in self.readings]

    @cached_property
    def values(self) -> list[float]:
        return [value for value in map(self.row.__getitem__, self.table.axis.periods) if type(value) is float]

    @cached_property
    def vector(self) -> list[float]:
        """One number for each period of the axis, with blanks as zero."""
        return [v if type(v) is float else 0.0 for v in map(self.row.__getitem__, self.table.axis.periods)]


class Entry(NamedTuple):
    """One number beside its label."""

    label: str
    cell: Cell
    value: float
    remark: str = ""

    @property
    def cells(self) -> list[Cell]:
        return [self.cell]

    @property
    def values(self) -> list[float]:
        return [self.value]


@dataclass(frozen=True, eq=False)
class Layout:
    tables: list[Table]
    entries: list[Entry]
    texts: dict[Cell, str]
    """Every cell that holds text."""
    scales: dict[str, float]
    """Of the sheets whose titles state one."""

    @cached_property
    def lines(self) -> list[Line]:
        return [line for table in self.tables for line in table.lines]

    @cached_property
    def _by_place(self) -> dict[tuple[str, bool, int], list[Line]]:
        places: dict[tuple[str, bool, int], list[Line]] = {}
        for line in self.lines:
            places.setdefault((line.table.sheet.name, line.table.transposed, line.index + 1), []).append(line)
        return places

    def locate(self, cell: Cell) -> Iterator[tuple[Line, Reading]]:
        for transposed, index, position in ((False, cell.row, cell.column - 1), (True, cell.column, cell.row - 1)):
            for line in self._by_place.get((cell.sheet, transposed, index), ()):
                if (period := line.table.axis.periods.get(position)) and type(value := line.row[position]) is float:
                    yield line, Reading(cell, period, value, position in line.table.actual)
