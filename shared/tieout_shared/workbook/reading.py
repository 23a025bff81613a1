"""Turns a file's bytes into a Workbook, or into a refusal that names the cause."""

import zipfile
from datetime import time, timedelta
from io import BytesIO
from typing import Any

from lxml import etree
from python_calamine import CalamineError, CalamineWorkbook, CellError, PasswordError, SheetTypeEnum, SheetVisibleEnum

from tieout_contracts.base import Refusal
from tieout_shared.caching import ParsedFiles
from tieout_shared.workbook.delimited import read_delimited
from tieout_shared.workbook.model import Error, Sheet, Value, Workbook
from tieout_shared.workbook.recalculation import fill_results, lacks_results
from tieout_shared.workbook.xlsx import Package

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
CONVERTED = {int, CellError, time, timedelta}


def read_workbook(name: str, content: bytes) -> Workbook:
    if not content.strip():
        raise Refusal(f"{name} is empty.")
    if not content.startswith((ZIP, OLE)) and not name.lower().endswith((".xlsx", ".xlsm")):
        sheet = read_delimited(name, content)
        return Workbook(name, {sheet.name: sheet})
    try:
        return read_spreadsheet(name, content)
    except PasswordError as error:
        raise Refusal(f"{name} is encrypted. Save a copy without the password.") from error
    except (CalamineError, zipfile.BadZipFile, etree.XMLSyntaxError, KeyError) as error:
        raise Refusal(f"{name} is corrupt, or is not a workbook.") from error


def read_spreadsheet(name: str, content: bytes) -> Workbook:
    book = CalamineWorkbook.from_filelike(BytesIO(content))
    is_xlsx = content.startswith(ZIP) and "xl/workbook.xml" in zipfile.ZipFile(BytesIO(content)).namelist()
    package = Package(content) if is_xlsx else None
    sheets = []
    for entry in book.sheets_metadata:
        if entry.typ == SheetTypeEnum.WorkSheet:
            grid = book.get_sheet_by_name(entry.name, load_merged_cells=False)
            rows = [plain(row) for row in grid.to_python(False, preserve_errors=True, empty_as_none=True)]
            copies = package.copies(entry.name) if package else {}
            sheets.append(Sheet(entry.name, rows, copies, hidden=entry.visible != SheetVisibleEnum.Visible))
    if recalculated := lacks_results(sheets):
        fill_results(name, content, sheets)
    names, styles = (package.names(), package.styles) if package else ({}, None)
    return Workbook(
        name, {sheet.name: sheet for sheet in sheets}, names, recalculated, content if is_xlsx else None, styles
    )


def plain(row: list[Any]) -> list[Value]:
    if CONVERTED.isdisjoint(map(type, row)):
        return row
    return [converted(value) if type(value) in CONVERTED else value for value in row]


def converted(value: object) -> Value:
    if isinstance(value, CellError):
        return Error(value.value)
    return float(value) if isinstance(value, int) else str(value)


open_workbook = ParsedFiles(read_workbook, keep=2)
