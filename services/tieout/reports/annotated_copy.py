"""A copy of a workbook with the findings marked in it."""

import re
import warnings
import zipfile
from collections.abc import Sequence
from io import BytesIO
from itertools import islice

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, MergedCell
from openpyxl.comments import Comment
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter, quote_sheetname, range_boundaries
from openpyxl.worksheet.hyperlink import Hyperlink
from openpyxl.worksheet.worksheet import Worksheet

from tieout.reports.impacts import impact_words
from tieout_contracts.base import Refusal
from tieout_contracts.findings import Finding
from tieout_shared.display import cited
from tieout_shared.unpacking import checked_archive
from tieout_shared.workbook.address import Area, Cell

COLOURS = {"error": "F8C9C4", "warning": "FDE9A9", "info": "D9E7F7"}
COLUMNS = {"Cell": 26, "Severity": 10, "Rule": 10, "Line": 28, "Finding": 60, "Fix": 60, "If fixed": 40, "Cells": 40}
MERGE = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
MOST_CELLS = 1_000_000
"""openpyxl holds an object for each cell, and for each place in a merged range."""


def copy_name(name: str) -> str:
    """Excel will not open macros under the other suffix."""
    return "annotated.xlsm" if name.lower().endswith(".xlsm") else "annotated.xlsx"


def annotated_copy(name: str, content: bytes, findings: Sequence[Finding], currency: str | None = None) -> bytes:
    book = loaded(name, content)
    for finding in sorted(findings, key=lambda finding: list(COLOURS).index(finding.severity), reverse=True):
        mark(book, finding)
    index = book.create_sheet("Tieout findings", 0)
    list_findings(index, findings, currency)
    for sheet in book.worksheets:
        sheet.sheet_view.tabSelected = sheet is index
    book.active = 0
    book.save(copy := BytesIO())
    return copy.getvalue()


def loaded(name: str, content: bytes) -> openpyxl.Workbook:
    archive = checked_archive(name, content) if zipfile.is_zipfile(BytesIO(content)) else None
    if not archive or "xl/workbook.xml" not in archive.namelist():
        raise Refusal(f"{name} cannot be annotated: only .xlsx and .xlsm files can.")
    cells = 0
    for xml in (archive.read(part) for part in archive.namelist() if part.startswith("xl/worksheets/")):
        merged = (range_boundaries(found.decode()) for found in MERGE.findall(xml))
        cells += xml.count(b"<c ") + sum(Area("", *(edge or 1 for edge in edges)).size for edges in merged)
    if cells > MOST_CELLS:
        raise Refusal(f"{name} cannot be annotated: with its merged ranges, it has over {MOST_CELLS:,} cells.")
    try:
        with warnings.catch_warnings(action="ignore"):
            return openpyxl.load_workbook(BytesIO(content), keep_vba=name.lower().endswith(".xlsm"), rich_text=True)
    except (ValueError, TypeError, KeyError, SyntaxError) as error:
        raise Refusal(f"{name} cannot be annotated: its formatting cannot be read.") from error


def mark(book: openpyxl.Workbook, finding: Finding) -> None:
    """Every cell is coloured, and the first carries the comment, after any that it has already."""
    places = (place for place in map(Cell.parse, finding.cells) if place and place.sheet in book.sheetnames)
    cells = [book[place.sheet].cell(place.row, place.column) for place in places]
    fill = PatternFill("solid", fgColor=COLOURS[finding.severity])
    for cell in cells:
        cell.fill = fill
    for cell in islice((cell for cell in cells if not isinstance(cell, MergedCell)), 1):
        words = storable(f"{finding.code}: {finding.message} {finding.fix or ''}")
        earlier = f"{cell.comment.text}\n\n" if cell.comment else ""
        cell.comment = Comment(earlier + words, "Tieout", height=160, width=360)


def list_findings(sheet: Worksheet, findings: Sequence[Finding], currency: str | None) -> None:
    sheet.append(list(COLUMNS))
    for column, width in enumerate(COLUMNS.values(), 1):
        sheet.cell(1, column).font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.freeze_panes = "A2"
    for row, finding in enumerate(findings, 2):
        effect = finding.impact and impact_words(finding.impact, currency)
        texts = (finding.severity, finding.code, finding.label, finding.message, finding.fix, effect)
        for column, text in enumerate((finding.cells[0], *texts, cited(finding.cells, 12)), 1):
            cell = sheet.cell(row, column, storable(text or ""))
            cell.data_type = "s"  # openpyxl takes text that starts with = for a formula.
            cell.alignment = Alignment(wrap_text=True, vertical="top")
        title, _, place = finding.cells[0].rpartition("!")
        sheet.cell(row, 1).hyperlink = Hyperlink(ref=f"A{row}", location=f"{quote_sheetname(title)}!{place}")
        sheet.cell(row, 1).font = Font(color="0563C1", underline="single")
        sheet.cell(row, 2).fill = PatternFill("solid", fgColor=COLOURS[finding.severity])
    if not findings:
        sheet.append(["No findings."])


def storable(text: str) -> str:
    return ILLEGAL_CHARACTERS_RE.sub(" ", text)
