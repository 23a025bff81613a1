"""How an .xlsx sheet looks: its formats, and its hidden rows and columns. Its XML is scanned, as in `runs`."""

import re
from collections.abc import Mapping

from lxml import etree

from tieout_shared.number_formats import codes_in
from tieout_shared.workbook.address import MAX_COLUMN, Cell, column_number
from tieout_shared.workbook.model import Appearance, Style
from tieout_shared.workbook.runs import prefix_in

STYLED_ROWS = 150
HIDDEN_LINE = re.compile(r"""<(?:\w+:)?(?:row|col) [^<>]*hidden=["'](?:1|true)[^<>]*""")
FORMULA_CELL = re.compile(r"<(?:\w+:)?c ([^<>]*)>\s*<(?:\w+:)?f\b")
ATTRIBUTE = re.compile(r"""(\w+)=["']([^"']*)""")
DATE_FORMAT = re.compile(r"^built-in (1[4-7]|22)$|^(?!built-in).*([dy]|mmm)", re.IGNORECASE)

Styles = Mapping[str, Style]
"""By the number that a cell names."""


def style_table(root: etree._Element) -> Styles:
    codes = {entry.get("numFmtId"): entry.get("formatCode", "") for entry in root.iterfind("{*}numFmts/{*}numFmt")}
    return {
        str(number): Style(
            codes.get(code := entry.get("numFmtId", "0"), "General" if code == "0" else f"built-in {code}"),
            (entry.get("fontId", "0"), entry.get("fillId", "0")),
        )
        for number, entry in enumerate(root.iterfind("{*}cellXfs/{*}xf"))
    }


def appearance_of(xml: str, table: Styles) -> Appearance:
    rows: set[int] = set()
    columns: set[int] = set()
    for tag in HIDDEN_LINE.findall(xml) if " hidden=" in xml else ():
        line = dict(ATTRIBUTE.findall(tag))
        rows.add(int(line.get("r", 0)))
        columns.update(range(int(line.get("min", 1)), min(int(line.get("max", 0)), MAX_COLUMN) + 1))
    return Appearance(top_styles(xml, table), frozenset(rows - {0}), frozenset(columns))


def top_styles(xml: str, table: Styles) -> dict[int, dict[int, Style]]:
    prefix, styles = prefix_in(xml), {}
    filled = re.compile(
        rf"""<{prefix}c (?=[^<>]*?\br=["']([A-Z]{{1,3}})(\d+))(?:[^<>]*\bs=["'](\d+))?[^<>]*(?<!/)>\s*<[^/]"""
    )
    for row in xml.split(f"</{prefix}row>", STYLED_ROWS)[:STYLED_ROWS]:
        if cells := filled.findall(row):
            found = {column_number(letters): style for letters, _, s in cells if (style := table.get(s or "0"))}
            styles[int(cells[0][1])] = found
    return styles


def dated_formulas(sheet: str, xml: str, table: Styles) -> set[Cell]:
    dates = {s for s, style in table.items() if DATE_FORMAT.search(codes_in(style.number_format))}
    cells = (dict(ATTRIBUTE.findall(tag)) for tag in (FORMULA_CELL.findall(xml) if dates else ()))
    return set(filter(None, (Cell.parse(f"{sheet}!{c.get('r')}") for c in cells if c.get("s", "0") in dates)))
