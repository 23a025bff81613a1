"""Lists of cells, written as ranges."""

import math
from collections.abc import Iterable, Sequence

from tieout_contracts.inputs import Series
from tieout_shared.workbook.address import Cell, column_letters


def ranges(addresses: Iterable[str], step: float = 1) -> list[str]:
    """Cells that follow one another along a row or a column, at most `step` apart, become one range."""
    runs: list[list[Cell]] = []
    for cell in filter(None, map(Cell.parse, addresses)):
        if runs and continues(runs[-1], cell, step):
            runs[-1].append(cell)
        else:
            runs.append([cell])
    ends = ((min(run), max(run)) for run in runs)
    return [str(first) if first == last else f"{first}:{column_letters(last.column)}{last.row}" for first, last in ends]


def continues(run: list[Cell], cell: Cell, step: float) -> bool:
    first, last = run[0], run[-1]
    in_line = first.row == last.row == cell.row or first.column == last.column == cell.column
    return in_line and cell.sheet == last.sheet and abs(cell.row - last.row + cell.column - last.column) <= step


def cells_of(series: Series) -> list[str]:
    return [cell for point in series.points for cell in point.cells]


def span_of(cells: Sequence[Cell]) -> str:
    """The range of a line."""
    return ranges(map(str, (cells[0], *cells[1:][-1:])), math.inf)[0]


def first_cell(source: str) -> str:
    """Of a range, or of several joined by `;`."""
    return source.split(";")[0].rsplit(":", 1)[0]


def source_of(series: Series) -> str:
    """Where a series was read, as a correction names it."""
    return ";".join(ranges((point.cell for point in series.points if point.cell), math.inf)) or "derived"
