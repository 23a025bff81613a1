"""The scale that applies to a line."""

import re

from tieout_shared.layout.model import Line, Table
from tieout_shared.vocabulary.units import scale_in
from tieout_shared.workbook import Workbook

SHOWN_DIVIDED = re.compile(r"[0#],+(?![0#,])")


def own_scale(line: Line) -> float | None:
    return scale_in((line.label, *line.remarks, line.heading))


def scale_of(line: Line, workbook: Workbook) -> float:
    """A number format that shows whole units as thousands explains the heading, so the cells need no scaling."""
    scale = own_scale(line) or line.table.stated_scale
    if not scale:
        return 1
    style = workbook.styles.get(line.readings[-1].cell)
    return 1 if style and SHOWN_DIVIDED.search(style.number_format) else scale


def carry_scales(tables: list[Table]) -> None:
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
