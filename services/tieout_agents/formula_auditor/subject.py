"""The workbook under audit, with what the rules need to know about it. Each part is worked out on first use."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from tieout_agents.formula_auditor.strips import Strip, strips_of
from tieout_contracts.inputs import Inputs
from tieout_shared.layout import Layout, Line, layout_of
from tieout_shared.layout.model import Reading, Table
from tieout_shared.vocabulary import normalised
from tieout_shared.workbook import Cell, Workbook
from tieout_shared.workbook.address import Area
from tieout_shared.workbook.graph import Precedents, areas_read, bits
from tieout_shared.workbook.model import Copies
from tieout_shared.workbook.shapes import Reference

WORD = re.compile(r"[^\W\d_]{2}")
LABEL_REACH = 80


@dataclass(frozen=True, eq=False)
class Subject:
    workbook: Workbook
    inputs: Inputs
    _filled_lines: dict[tuple[str, bool], set[int]] = field(default_factory=dict, init=False)

    @cached_property
    def layout(self) -> Layout:
        return layout_of(self.workbook)

    @cached_property
    def names(self) -> dict[Line, str]:
        """Each line's label, in lower case and without punctuation."""
        return {line: normalised(line.label) for line in self.layout.lines}

    @cached_property
    def tables(self) -> dict[Table, list[Line]]:
        tables: dict[Table, list[Line]] = {}
        for line in self.layout.lines:
            tables.setdefault(line.table, []).append(line)
        return tables

    @cached_property
    def strips(self) -> list[Strip]:
        return [strip for sheet in self.workbook.sheets.values() for strip in strips_of(sheet)]

    def runs(self) -> Iterator[tuple[str, Copies]]:
        return ((name, run) for name, sheet in self.workbook.sheets.items() for run in sheet.all_copies())

    @cached_property
    def feeds(self) -> dict[str, Precedents]:
        """What revenue and cash are computed from."""
        present = (name for name in ("revenue", "cash") if name in self.inputs.series)
        return {name: Precedents(self.workbook, self.cells_of(name)) for name in present}

    def cells_of(self, series: str) -> list[Cell]:
        points = self.inputs.series[series].points if series in self.inputs.series else ()
        addresses = (address for point in points for address in point.cells)
        return [cell for cell in map(Cell.parse, addresses) if cell and cell.sheet in self.workbook.sheets]

    @cached_property
    def _used(self) -> dict[tuple[str, int], int]:
        areas = {
            area
            for name, run in self.runs()
            for area in areas_read(self.workbook, name, run)
            if area.sheet != name or not area.top == area.bottom == run.row
        }
        used: dict[tuple[str, int], int] = {}
        for area in areas:
            columns = bits(area.left, area.right)
            for row in self.rows_of(area):
                used[area.sheet, row] = used.get((area.sheet, row), 0) | columns
        return used

    def is_used(self, cell: Cell) -> bool:
        """Whether a formula in another row refers to the cell."""
        return bool(self._used.get((cell.sheet, cell.row), 0) >> cell.column & 1)

    def is_empty(self, cell: Cell) -> bool:
        """A cell of a sheet that we do not have is unknown, not empty."""
        known = cell.sheet in self.workbook.sheets
        return known and self.workbook.value(cell) is None and not self.workbook.shape(cell)

    def is_copied_down(self, cell: Cell) -> bool:
        shape = self.workbook.shape(cell)
        return any(self.workbook.shape(cell._replace(row=cell.row + step)) is shape for step in (-1, 1))

    def is_spacer(self, sheet: str, line: int, *, column: bool) -> bool:
        """Whether a row or column holds nothing at all, not even a label."""
        if (sheet, column) not in self._filled_lines:
            rows = self.workbook.sheets[sheet].rows if sheet in self.workbook.sheets else []
            lines = enumerate(zip(*rows, strict=True) if column else rows, 1)
            self._filled_lines[sheet, column] = {at for at, values in lines if values.count(None) < len(values)}
        return line not in self._filled_lines[sheet, column]

    def rows_of(self, area: Area) -> range:
        sheet = self.workbook.sheets.get(area.sheet)
        return range(max(area.top, 1), min(area.bottom, len(sheet.rows)) + 1) if sheet else range(0)

    def filled(self, area: Area) -> Iterator[Cell]:
        for row in self.rows_of(area):
            values = self.workbook.sheets[area.sheet].rows[row - 1][max(area.left, 1) - 1 : area.right]
            yield from (Cell(area.sheet, row, at) for at, v in enumerate(values, max(area.left, 1)) if v is not None)

    def numbers(self, area: Area) -> Iterator[Cell]:
        return (cell for cell in self.filled(area) if isinstance(self.workbook.value(cell), float))

    def number(self, cell: Cell) -> float:
        """As a sum counts it."""
        return value if isinstance(value := self.workbook.value(cell), float) else 0

    def line_at(self, cell: Cell) -> tuple[Line, Reading] | None:
        """A list with a column of dates, such as a hiring plan, can look like a table of one or two lines."""
        lines = self.layout.locate(cell)
        return next((f for f in lines if not f[0].table.transposed or len(self.tables[f[0].table]) > 2), None)

    def label(self, cell: Cell) -> str | None:
        """The label of the cell's line, else the nearest words to its left, else those above it."""
        if found := self.line_at(cell):
            return found[0].label
        left = (cell._replace(column=at) for at in range(cell.column - 1, max(cell.column - LABEL_REACH, 0), -1))
        above = (cell._replace(row=at) for at in range(cell.row - 1, max(cell.row - LABEL_REACH, 0), -1))
        texts = (self.workbook.value(near) for side in (left, above) for near in side)
        return next((text.strip() for text in texts if isinstance(text, str) and WORD.search(text)), None)


def area_of(reference: Reference, formula: Cell) -> Area:
    return reference.area(*formula)


def target_of(reference: Reference, formula: Cell) -> Cell:
    """The cell that a reference names; of a range, the first."""
    return Cell(*reference.area(*formula)[:3])
