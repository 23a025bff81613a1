"""Follows formula references. A row's cells are bits of one integer, so a copied formula is followed once."""

from collections.abc import Iterable, Iterator

from tieout_shared.workbook.address import Area, Cell
from tieout_shared.workbook.model import Copies, Workbook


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
        yield from workbook.names.get(name.casefold(), ())


class Precedents:
    """The given cells, and every cell that they are computed from."""

    def __init__(self, workbook: Workbook, cells: Iterable[Cell]) -> None:
        self.workbook = workbook
        self.columns: dict[tuple[str, int], int] = {}
        pending: dict[tuple[str, int], int] = {}
        for name, row, column in cells:
            pending[name, row] = pending.get((name, row), 0) | 1 << column
        seen: set[Area] = set()
        while pending:
            wave, pending = pending, {}
            for area in set(self._step(wave)) - seen:
                seen.add(area)
                if sheet := workbook.sheets.get(area.sheet):
                    columns = bits(area.left, min(area.right, sheet.width))
                    for row in range(max(area.top, 1), min(area.bottom, len(sheet.rows)) + 1):
                        pending[area.sheet, row] = pending.get((area.sheet, row), 0) | columns

    def _step(self, wave: dict[tuple[str, int], int]) -> Iterator[Area]:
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
