"""The workbook in memory. It is never changed once read."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from operator import attrgetter
from typing import NamedTuple

from tieout_shared.workbook.address import Area, Cell
from tieout_shared.workbook.shapes import Shape

__all__ = ["Appearance", "Cell", "Copies", "Error", "Settings", "Sheet", "Style", "Value", "Workbook"]

FIRST_COLUMN = attrgetter("first")


class Error(NamedTuple):
    text: str


Value = float | str | bool | date | Error | None
"""Every number is a float."""


class Copies(NamedTuple):
    """Adjacent cells of a row that hold one copied formula."""

    row: int
    first: int
    last: int
    shape: Shape

    def cells(self, sheet: str) -> Iterator[Cell]:
        return (Cell(sheet, self.row, column) for column in range(self.first, self.last + 1))


class Style(NamedTuple):
    number_format: str
    look: tuple[str, str]
    """Equal for cells with the same font and fill."""


class Appearance(NamedTuple):
    styles: Mapping[int, Mapping[int, Style]] = {}
    """By row and column, for the filled cells of the top rows."""
    hidden_rows: frozenset[int] = frozenset()
    hidden_columns: frozenset[int] = frozenset()


class Settings(NamedTuple):
    """What an .xlsx package says that bears on recalculating it."""

    parts: Mapping[str, str] = {}
    """Each sheet's file in the package."""
    has_link_values: bool = False
    counts_from_1904: bool = False
    iterates: bool = False
    """Whether circular formulas are allowed, and repeated until they settle."""
    saved_on: date | None = None


@dataclass(frozen=True, eq=False)
class Sheet:
    name: str
    rows: list[list[Value]]
    """Rectangular, from A1."""
    copies: dict[int, list[Copies]] = field(default_factory=dict)
    """The formulas of each row, left to right."""
    appearance: Appearance = field(default_factory=Appearance)
    hidden: bool = False
    typed: frozenset[tuple[int, int]] = frozenset()
    """The row and column of each number that a spreadsheet holds as text. `rows` has it as a number."""
    currency_marks: frozenset[str] = frozenset()
    """The signs and codes, such as € or CHF, that stood in the file's numbers."""

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0

    def value(self, row: int, column: int) -> Value:
        return self.rows[row - 1][column - 1] if 0 < row <= len(self.rows) and 0 < column <= self.width else None

    def shape(self, row: int, column: int) -> Shape | None:
        runs = self.copies.get(row, [])
        place = bisect_right(runs, column, key=FIRST_COLUMN)
        return runs[place - 1].shape if place and column <= runs[place - 1].last else None

    def all_copies(self) -> Iterator[Copies]:
        return (run for runs in self.copies.values() for run in runs)


@dataclass(frozen=True, eq=False)
class Workbook:
    name: str
    sheets: dict[str, Sheet]
    names: dict[str, tuple[Area, ...]] = field(default_factory=dict)
    """Defined names, case-folded."""
    recalculated: bool = False
    xlsx: bytes | None = None
    """The file itself, where it is an .xlsx or .xlsm package."""
    settings: Settings = field(default_factory=Settings)
    notes: tuple[str, ...] = ()
    """What a reader should know about how the file was read."""

    @property
    def has_formulas(self) -> bool:
        return any(sheet.copies for sheet in self.sheets.values())

    def value(self, cell: Cell) -> Value:
        return self.sheets[cell.sheet].value(cell.row, cell.column) if cell.sheet in self.sheets else None

    def shape(self, cell: Cell) -> Shape | None:
        return self.sheets[cell.sheet].shape(cell.row, cell.column) if cell.sheet in self.sheets else None

    def style(self, cell: Cell) -> Style | None:
        return self.sheets[cell.sheet].appearance.styles.get(cell.row, {}).get(cell.column)

    def formula(self, cell: Cell) -> str | None:
        return shape.text(cell.row, cell.column) if (shape := self.shape(cell)) else None
