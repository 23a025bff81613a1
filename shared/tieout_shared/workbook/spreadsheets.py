"""Excel and OpenDocument files. This runs in an isolated child, since calamine and lxml can exhaust memory."""

import re
import zipfile
from contextlib import suppress
from datetime import date, datetime
from io import BytesIO
from types import NoneType
from typing import Any, Literal

lazy from lxml import etree
lazy from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from tieout_shared.workbook.address import Cell, column_number
from tieout_shared.workbook.limits import Unreadable, check_extents
from tieout_shared.workbook.model import Error, Settings, Sheet, Value, Workbook
lazy from tieout_shared.workbook.ods import OpenDocument
lazy from tieout_shared.workbook.xlsx import Package

Format = Literal["xlsx", "xlsb", "xls", "ods"]
KEPT = {float, str, bool, date, datetime, NoneType}
FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>')


def read_spreadsheet(name: str, content: bytes, kind: Format) -> Workbook:
    try:
        package = Package(content) if kind == "xlsx" else OpenDocument(content) if kind == "ods" else None
        book = CalamineWorkbook.from_filelike(BytesIO(content))
        entries = [entry for entry in book.sheets_metadata if entry.typ == SheetTypeEnum.WorkSheet]
        grids = read_grids(book, [entry.name for entry in entries])
        sheets = {
            entry.name: sheet_of(entry.name, rows, package, hidden=entry.visible != SheetVisibleEnum.Visible)
            for entry, rows in zip(entries, grids, strict=True)
        }
        names = package.names() if package else {}
    except (CalamineError, zipfile.BadZipFile, etree.XMLSyntaxError, KeyError, ValueError, OSError) as error:
        raise Unreadable from error
    # A formula with no saved result may lie beyond the values.
    check_extents([last_cell(sheet) for sheet in sheets.values()])
    if isinstance(package, OpenDocument):
        package.restore_errors(sheets)
    return Workbook(name, sheets, names, settings=package.settings() if isinstance(package, Package) else Settings())


def sheet_of(name: str, rows: list[list[Value]], package: Package | OpenDocument | None, hidden: bool) -> Sheet:
    if isinstance(package, Package):
        return Sheet(name, rows, *package.sheet(name), hidden=hidden)
    return Sheet(name, rows, package.copies(name) if package else {}, hidden=hidden)


def read_grids(book: CalamineWorkbook, titles: list[str]) -> list[list[list[Value]]]:
    grids, corners = [], []
    for title in titles:
        grid = book.get_sheet_by_name(title, load_merged_cells=False)
        bottom, right = grid.end or (-1, -1)
        corners.append(Cell(title, bottom + 1, right + 1))
        if bottom >= 0:
            check_extents(corners)
        grids.append([plain(row) for row in grid.to_python(False, preserve_errors=True, empty_as_none=True)])
    return grids


def plain(row: list[Any]) -> list[Value]:
    if KEPT.issuperset(map(type, row)):
        return row
    return [value if type(value) in KEPT else converted(value) for value in row]


def converted(value: object) -> Value:
    if isinstance(value, CellError):
        return Error(value.value)
    return float(value) if isinstance(value, int) else str(value)


def last_cell(sheet: Sheet) -> Cell:
    columns = (runs[-1].last for runs in sheet.copies.values())
    return Cell(sheet.name, max([len(sheet.rows), *sheet.copies]), max([sheet.width, *columns]))


def check_addresses(content: bytes) -> None:
    """Raises if a stray cell is why calamine gave up on an .xlsx. It is too slow to ask first."""
    with suppress(etree.XMLSyntaxError, KeyError):
        package, corners = Package(content), []
        for title, part in package.parts.items():
            bottom = right = 0
            for found in FILLED_CELL.finditer(package.archive.read(part)):
                bottom, right = max(bottom, int(found[2])), max(right, column_number(found[1].decode()))
            corners.append(Cell(title, bottom, right))
        check_extents(corners)
