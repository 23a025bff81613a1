"""Lays out a whole workbook."""

import re
from collections.abc import Iterator

from tieout_shared.caching import kept_with_its_argument
from tieout_shared.layout.model import Entry, Layout, Table
from tieout_shared.layout.scales import carry_scales
from tieout_shared.layout.status import actual_positions, carry_status
from tieout_shared.layout.tables import is_label, tables_in
from tieout_shared.vocabulary import wording_of
from tieout_shared.vocabulary.units import scale_in, scale_stated
from tieout_shared.workbook import Cell, Sheet, Workbook

TITLE_ROWS = 6
REACH = 5
SAYS_ALL = re.compile(r"\W*(?:notes?\W+)?all ", re.IGNORECASE)


@kept_with_its_argument
def layout_of(workbook: Workbook) -> Layout:
    layout, general = Layout([], [], {}, {}), None
    for sheet in workbook.sheets.values():
        texts = {
            Cell(sheet.name, row, column): value
            for row, values in enumerate(sheet.rows, 1)
            for column, value in enumerate(values, 1)
            if type(value) is str and value.strip()
        }
        tables = [*tables_in(sheet, sheet.rows, False), *tables_in(sheet, list(zip(*sheet.rows, strict=True)), True)]
        entries = list(entries_in(sheet, texts))
        if scale := scale_in(titles(sheet, texts, tables)) or scale_in(blanket_notes(sheet, texts)):
            layout.scales[sheet.name] = scale
        if not tables and not sheet.hidden:
            stating = ((cell, text) for cell, text in texts.items() if scale_stated(text) and is_declaration(text))
            general = general or scale_in(text for cell, text in stating if stands_alone(sheet, cell))
        for number, table in enumerate(tables, len(layout.tables)):
            table.number = number
            heading = table.grid[table.header][min(table.axis.periods)]
            table.stated_scale = scale_in((*table.captions, str(heading))) or scale
            table.actual = actual_positions(table, workbook)
        layout.tables.extend(tables)
        layout.entries.extend(entries)
        layout.texts.update(texts)
    carry_scales(layout, workbook)
    carry_status(layout.tables)
    for table in layout.tables:
        table.stated_scale = table.stated_scale or general
    return layout


def titles(sheet: Sheet, texts: dict[Cell, str], tables: list[Table]) -> Iterator[str]:
    """Texts at the top of a sheet that label no number, and so speak for the whole sheet."""
    top = next(iter(texts)).row if texts else 0
    labels = {
        text for table in tables if table.transposed for line in table.lines for text in (line.label, *line.remarks)
    }
    for cell, text in texts.items():
        if cell.row >= top + TITLE_ROWS:
            return
        heads_numbers = type(sheet.value(cell.row + 1, cell.column)) is float and not is_declaration(text)
        if stands_alone(sheet, cell) and not heads_numbers and text.strip() not in labels:
            yield text


def blanket_notes(sheet: Sheet, texts: dict[Cell, str]) -> Iterator[str]:
    """ "Note: all figures in thousands" speaks for its sheet, wherever it stands."""
    for cell, text in texts.items():
        if SAYS_ALL.match(text) and is_declaration(text) and stands_alone(sheet, cell):
            yield text


def stands_alone(sheet: Sheet, cell: Cell) -> bool:
    row = sheet.rows[cell.row - 1]
    beside = row[max(cell.column - 3, 0) : cell.column + REACH] if is_declaration(str(row[cell.column - 1])) else row
    return float not in map(type, beside)


def is_declaration(text: str) -> bool:
    """It says nothing but the unit: "All figures in $000s"."""
    concepts, unknown = wording_of(text)
    return concepts <= {"number", "total", "per", "rate"} and not unknown


def entries_in(sheet: Sheet, texts: dict[Cell, str]) -> Iterator[Entry]:
    """A label, perhaps a unit, and then one or two numbers: three would be a line or a set of scenarios."""
    for (_, row, column), label in texts.items():
        beside = [
            (at, v) for at, v in enumerate(sheet.rows[row - 1][column : column + REACH], column + 1) if v is not None
        ]
        numbers = [(at, value) for at, value in beside if type(value) is float]
        if not 0 < len(numbers) < 3 or numbers[0] not in beside[:2]:
            continue
        units = [text for _, text in beside[:2] if isinstance(text, str) and not is_label(text)]
        if is_label(label) and (numbers[0] == beside[0] or units):
            yield Entry(label.strip(), Cell(sheet.name, row, numbers[0][0]), numbers[0][1], " ".join(units))
