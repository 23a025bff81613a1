"""The scale that applies to a line."""

import re

from tieout_shared.layout.model import Layout, Line, Table
from tieout_shared.vocabulary import meanings
from tieout_shared.vocabulary.units import currency_in, scale_in
from tieout_shared.workbook import Cell, Workbook

SHOWN_DIVIDED = re.compile(r"[0#],+(?![0#,])")
SHOWN_WITH_UNIT = re.compile(r'[0#](?:\\? )?(?:" ?([^"]+)"|\\([kKmM]))')
MAIN_LINES = frozenset({"revenue", "cogs", "gross_profit", "opex", "net_income", "cash"})
LIKE_SIZE = (0.01, 10)
"""A table's largest amount over the revenue, if both are in one unit. Scales lie further apart than this."""
SMALL = 10_000


def own_scale(line: Line) -> float | None:
    return scale_in((line.label, *line.remarks, line.heading))


def scale_of(line: Line, workbook: Workbook) -> float:
    """A number format that shows whole units as thousands explains the heading, so the cells need no scaling."""
    scale = own_scale(line) or line.table.stated_scale
    # Only small amounts are written as 4.5"M".
    if not scale and peak(line) >= SMALL:
        return 1
    style = workbook.style(line.readings[-1].cell)
    shown = style.number_format if style else ""
    if SHOWN_DIVIDED.search(shown):
        return 1
    return scale or scale_in(f"({unit[1] or unit[2]})" for unit in SHOWN_WITH_UNIT.finditer(shown)) or 1


def peak(line: Line) -> float:
    return max(map(abs, line.values))


def carry_scales(layout: Layout, workbook: Workbook) -> None:
    carry_by_formula(layout, workbook)
    carry_by_repeats(layout.tables)
    carry_by_size(layout)


def carry_by_formula(layout: Layout, workbook: Workbook) -> None:
    """ "Net debt (₹ Cr)" that only adds or subtracts a table's cells gives that table's scale."""
    for label, cell, _, remark in layout.entries:
        shape = workbook.shape(cell)
        if not shape or re.search(r"[*/^]", workbook.formula(cell) or "") or not currency_in((label, remark)):
            continue
        for area in (reference.area(*cell) for reference in shape.references):
            for line, _ in layout.locate(Cell(area.sheet, area.top, area.left)):
                if not own_scale(line):
                    line.table.stated_scale = line.table.stated_scale or scale_in((label, remark))


def carry_by_size(layout: Layout) -> None:
    """A statement that names no unit has that of the revenue, if its periods are the same and its amounts alike."""
    sales = (line for line in layout.lines if "revenue" in meanings("series", line.label) and any(line.values))
    anchors = [(line, scale) for line in sales if (scale := own_scale(line) or line.table.stated_scale)]
    if len({scale for _, scale in anchors}) != 1:
        return
    for table in (table for table in layout.tables if not table.stated_scale):
        main = [line for line in table.lines if MAIN_LINES & meanings("series", line.label).keys()]
        plain = [line for line in main if not own_scale(line)]
        if not plain or currency_in(text for line in plain for text in (line.label, *line.remarks)):
            continue
        periods, largest = set(table.axis.periods.values()), max(map(peak, plain))
        for line, scale in anchors:
            is_alike = LIKE_SIZE[0] < largest / peak(line) < LIKE_SIZE[1]
            if is_alike and not periods.isdisjoint(line.table.axis.periods.values()):
                table.stated_scale = scale


def carry_by_repeats(tables: list[Table]) -> None:
    """A table that states no scale has that of the lines whose numbers it repeats."""
    unscaled = [table for table in tables if not table.stated_scale]
    if len(tables) < 2 or not unscaled:
        return
    stated = [
        (line, scale) for table in tables for line in table.lines if (scale := own_scale(line) or table.stated_scale)
    ]
    # Round numbers recur by chance.
    scaled = {value: scale for line, scale in stated for value in line.values if abs(value) > 10 and value % 5}
    for table in unscaled if scaled else ():
        for line in (line for line in table.lines if not own_scale(line)):
            shared = [scaled[value] for value in set(line.values) if value in scaled]
            if len(shared) >= max(3, len(line.values) / 2):
                table.stated_scale = shared[0]
                break
