"""What an isolated child is asked about a spreadsheet, since calamine and lxml can exhaust memory.

The readers are imported by each function, so that only the child loads them.
"""

from typing import Literal

from tieout_shared.workbook.address import Cell
from tieout_shared.workbook.model import Workbook

Format = Literal["xlsx", "xlsb", "xls", "ods"]


def read_spreadsheet(name: str, content: bytes, kind: Format) -> Workbook:
    from tieout_shared.workbook.grids import workbook_in

    return workbook_in(name, content, kind)


def check_addresses(content: bytes) -> None:
    from tieout_shared.workbook.grids import name_stray_cell

    name_stray_cell(content)


def dated_cells(content: bytes) -> set[Cell]:
    from tieout_shared.workbook.xlsx import Package

    return Package(content).dated()
