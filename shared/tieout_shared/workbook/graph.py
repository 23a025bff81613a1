"""Follows formula references. A row's cells are bits of one integer, so a copied formula is followed once."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from weakref import WeakKeyDictionary

from tieout_shared.workbook.address import Area, Cell
from tieout_shared.workbook.model import Copies, Workbook

Rows = dict[tuple[str, int], int]
"""The columns of each sheet and row."""

WORTH_KEEPING_ROWS, MOST_KEPT = 20, 16
traced: WeakKeyDictionary[Workbook, dict[frozenset[tuple[tuple[str, int], int]], Rows]] = WeakKeyDictionary()
"""The formula audit and the checklist both trace revenue and cash."""


def bits(first: int, last: int) -> int:
    return (1 << last + 1) - (1 << max(first, 1)) if last >= max(first, 1) else 0


def stretches(columns: int) -> Iterator[tuple[int, int]]:
    while columns:
        lowest = columns & -columns
        past = (columns + lowest) & ~columns
        yield lowest.bit_length() - 1, past.bit_length() - 2
        columns &= ~(past - 1)


def areas_read(workbook: Workbook, sheet: str, run: Copies) -> Iterator[Area]:
    for reference in run.shape.references:
        yield reference.area(sheet, run.row, run.first, run.last)
    for name in run.shape.names:
        yield from workbook.names.get(name.partition("[")[0].rpartition("!")[2].casefold(), ())


class CellSet:
    """Says quickly whether an area holds any of a set of cells."""

    def __init__(self, cells: Iterable[Cell]) -> None:
        self.columns: dict[str, dict[int, int]] = {}
        for sheet, row, column in cells:
            rows = self.columns.setdefault(sheet, {})
            rows[row] = rows.get(row, 0) | 1 << column
        self.rows = {sheet: sorted(rows) for sheet, rows in self.columns.items()}

    def within(self, area: Area) -> Iterator[Cell]:
        rows, wanted = self.rows.get(area.sheet, []), bits(area.left, area.right)
        for index in range(bisect_left(rows, area.top), bisect_right(rows, area.bottom)):
            for first, last in stretches(self.columns[area.sheet][rows[index]] & wanted):
                yield from (Cell(area.sheet, rows[index], column) for column in range(first, last + 1))

    def read_by(self, workbook: Workbook, cell: Cell) -> Iterator[Cell]:
        """Those of the set that one formula reads directly."""
        if shape := workbook.shape(cell):
            for area in areas_read(workbook, cell.sheet, Copies(cell.row, cell.column, cell.column, shape)):
                yield from self.within(area)


class Precedents:
    """The given cells, and every cell that they are computed from."""

    def __init__(self, workbook: Workbook, cells: Iterable[Cell]) -> None:
        self.workbook = workbook
        start: Rows = {}
        for name, row, column in cells:
            start[name, row] = start.get((name, row), 0) | 1 << column
        known, key = traced.setdefault(workbook, {}), frozenset(start.items())
        self.columns = known.get(key, {})
        if not self.columns:
            self._trace(start)
            if len(self.columns) > WORTH_KEEPING_ROWS and len(known) < MOST_KEPT:
                known[key] = self.columns

    def _trace(self, pending: Rows) -> None:
        workbook, seen = self.workbook, set[Area]()
        while pending:
            wave, pending = pending, {}
            for area in set(self._step(wave)) - seen:
                seen.add(area)
                if sheet := workbook.sheets.get(area.sheet):
                    columns = bits(area.left, min(area.right, sheet.width))
                    for row in range(max(area.top, 1), min(area.bottom, len(sheet.rows)) + 1):
                        pending[area.sheet, row] = pending.get((area.sheet, row), 0) | columns

    def _step(self, wave: Rows) -> Iterator[Area]:
        for (name, row), columns in wave.items():
            known = self.columns.get((name, row), 0)
            if (fresh := columns & ~known) and name in self.workbook.sheets:
                self.columns[name, row] = known | fresh
                for run in self.workbook.sheets[name].copies.get(row, ()):
                    for first, last in stretches(fresh & bits(run.first, run.last)):
                        yield from areas_read(self.workbook, name, Copies(row, first, last, run.shape))

    def __contains__(self, cell: Cell) -> bool:
        return bool(self.columns.get((cell.sheet, cell.row), 0) >> cell.column & 1)

    def constants(self) -> Iterator[Cell]:
        """The typed numbers among them."""
        for (name, row), columns in self.columns.items():
            sheet = self.workbook.sheets[name]
            for run in sheet.copies.get(row, ()):
                columns &= ~bits(run.first, run.last)
            for first, last in stretches(columns):
                typed = (column for column in range(first, last + 1) if isinstance(sheet.value(row, column), float))
                yield from (Cell(name, row, column) for column in typed)
