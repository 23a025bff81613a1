"""Formulas, defined names and errors of an OpenDocument spreadsheet: what calamine leaves out."""

import re
import zipfile
from collections import defaultdict
from io import BytesIO

from lxml import etree

from tieout_shared.workbook.address import Area, Cell
from tieout_shared.workbook.limits import check_extents
from tieout_shared.workbook.model import Copies, Error, Sheet
from tieout_shared.workbook.runs import add_run
from tieout_shared.workbook.shapes import Shapes

TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
VALUE_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
FILLED = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
NAME, FORMULA = f"{TABLE}name", f"{TABLE}formula"
SHEET = r"\$?('(?:[^']|'')*'|[^.'\]\[]*)"
TOKEN = re.compile(rf'"[^"]*"|\[{SHEET}\.([^:\]]*)(?::{SHEET}\.([^\]]*))?\]|;|\||COM\.MICROSOFT\.')
RESPELLED = {";": ",", "|": ";", "COM.MICROSOFT.": ""}


def in_excel_notation(formula: str) -> str:
    """of:=SUM([$Plan.B2:.D2];1) becomes SUM(Plan!B2:D2,1)."""

    def respelled(token: re.Match[str]) -> str:
        sheet, start, last_sheet, end = token.groups()
        if start is None:
            return RESPELLED.get(token[0], token[0])
        if "#REF!" in token[0]:
            return "#REF!"
        sheets = f"{sheet}:{last_sheet}" if last_sheet and last_sheet != sheet else sheet
        return (f"{sheets}!" if sheets else "") + start + (f":{end}" if end else "")

    return TOKEN.sub(respelled, formula.partition("=")[2])


class OpenDocument:
    def __init__(self, content: bytes) -> None:
        self.shapes = Shapes()
        self.formulas: defaultdict[str, dict[int, list[Copies]]] = defaultdict(dict)
        self.errors: dict[Cell, Error] = {}
        self.defined: dict[str, tuple[Area, ...]] = {}
        self.corners: dict[str, Cell] = {}
        stream = BytesIO(zipfile.ZipFile(BytesIO(content)).read("content.xml"))
        tags = [f"{TABLE}{tag}" for tag in ("table", "table-row", "named-range")]
        sheet, row = "", 1
        for event, element in etree.iterparse(stream, ("start", "end"), tag=tags, resolve_entities=False):
            if event == "start" and element.tag == tags[0]:
                sheet, row = element.get(NAME, ""), 1
            elif event == "end" and element.tag == tags[1]:
                repeats = int(element.get(f"{TABLE}number-rows-repeated", 1))
                self._read_row(element, sheet, range(row, row + repeats))
                row += repeats
                element.clear()
            elif event == "end" and element.tag == tags[2]:
                text = in_excel_notation(f"=[{element.get(f'{TABLE}cell-range-address')}]")
                areas = (reference.area(sheet, 1, 1) for reference in self.shapes.of(text, 1, 1).references)
                self.defined[element.get(NAME, "").casefold()] = tuple(areas)

    def copies(self, sheet: str) -> dict[int, list[Copies]]:
        return self.formulas[sheet]

    def names(self) -> dict[str, tuple[Area, ...]]:
        return self.defined

    def restore_errors(self, sheets: dict[str, Sheet]) -> None:
        """LibreOffice saves an error as an empty text."""
        for (name, row, column), error in self.errors.items():
            if (sheet := sheets.get(name)) and row <= len(sheet.rows) and column <= sheet.width:
                sheet.rows[row - 1][column - 1] = error

    def _read_row(self, element: etree._Element, sheet: str, rows: range) -> None:
        first = 1
        for cell in element:
            columns = range(first, first + int(cell.get(f"{TABLE}number-columns-repeated", 1)))
            first = columns.stop
            if (formula := cell.get(FORMULA)) or cell.get(FILLED):
                self._reach(sheet, rows.stop - 1, columns.stop - 1)
            if formula:
                text = in_excel_notation(formula)
                for at in (Cell(sheet, row, column) for row in rows for column in columns):
                    self._add(at, text)
                    if cell.get(VALUE_TYPE) == "error":
                        self.errors[at] = Error(cell.findtext("{*}p") or "#VALUE!")

    def _reach(self, sheet: str, row: int, column: int) -> None:
        """A few bytes can repeat a cell a billion times, so the size is checked before anything is repeated."""
        before = self.corners.get(sheet, Cell(sheet, 0, 0))
        if row > before.row or column > before.column:
            self.corners[sheet] = Cell(sheet, row, max(column, before.column))
            check_extents(list(self.corners.values()))

    def _add(self, at: Cell, text: str) -> None:
        run = Copies(at.row, at.column, at.column, self.shapes.of(text, at.row, at.column))
        add_run(self.formulas[at.sheet].setdefault(at.row, []), run)
