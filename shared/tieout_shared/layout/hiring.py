"""Reads a hiring plan: a list of roles, each with a start and a salary."""

from collections.abc import Iterator
from itertools import islice

from tieout_contracts.inputs import Hire
from tieout_shared.layout.model import Layout
from tieout_shared.layout.stamps import stamp_of
from tieout_shared.periods import month_name
from tieout_shared.vocabulary import meanings, wording_of
from tieout_shared.vocabulary.units import scale_stated
from tieout_shared.workbook import Cell, Sheet, Value, Workbook

REACH = 8
MOST_TRIED = 40
LONGEST_GAP = 12
"""Rows between two hires, such as a department's totals and empty places."""


def hires_in(workbook: Workbook, layout: Layout) -> list[Hire]:
    """The first plan that is found. A start such as "month 4" counts from the first month of the model's calendar."""
    monthly = (table.axis.first for table in layout.tables if table.axis.length == 1)
    origin = next((period.start for period in monthly if not period.relative), None)
    headings = (cell for cell, text in layout.texts.items() if len(text) < 30 and "start" in meanings("columns", text))
    for cell in islice(headings, MOST_TRIED):
        sheet = workbook.sheets[cell.sheet]
        columns = columns_around(sheet, cell)
        if "salary" in columns and (hires := list(listed(sheet, cell.row, columns, origin))):
            return hires
    return []


def columns_around(sheet: Sheet, start: Cell) -> dict[str, int]:
    columns = {"start": start.column}
    for column in sorted(range(start.column - REACH, start.column + REACH), key=lambda at: abs(at - start.column)):
        if isinstance(text := sheet.value(start.row, column), str):
            for name in meanings("columns", text):
                if name not in columns or (name == "role" and "role" in wording_of(text).concepts):
                    columns[name] = column
    return columns


def listed(sheet: Sheet, header: int, columns: dict[str, int], origin: int | None) -> Iterator[Hire]:
    heading = str(sheet.value(header, columns["salary"]))
    factor = (12 if "month" in wording_of(heading).concepts else 1) * (scale_stated(heading) or 1)
    starts = [sheet.value(row, columns["start"]) for row in range(header + 1, len(sheet.rows) + 1)]
    # Starts are mostly on the first of a month, which tells day-first dates from month-first ones.
    month_first = len({month_of(v, origin, True) for v in starts}) > len({month_of(v, origin, False) for v in starts})
    last = header
    for row, written in enumerate(starts, header + 1):
        if row - last > LONGEST_GAP:
            return
        found = {name: sheet.value(row, column) for name, column in columns.items()}
        start = month_of(written, origin, month_first) or month_of(written, origin, not month_first)
        salary, count, burden = found["salary"], found.get("count"), found.get("burden")
        beside = sheet.rows[row - 1][max(columns["start"] - REACH, 0) : columns["start"] + REACH]
        role = next((text for text in (found.get("role"), *beside) if isinstance(text, str) and text != written), None)
        if start and role and type(salary) is float and salary > 0 and count != 0:
            last = row
            yield Hire(
                role=role.strip(),
                count=count if type(count) is float else 1,
                start=month_name(start),
                annual_salary=salary * factor,
                burden=burden if type(burden) is float and 0 <= burden < 1 else 0,
                cells=tuple(str(Cell(sheet.name, row, columns[name])) for name in ("start", "salary")),
            )


def month_of(value: Value, origin: int | None, month_first: bool) -> int | None:
    stamp = stamp_of(f"M{value:g}" if type(value) is float and value < 200 else value, month_first)
    if stamp and stamp.basis == "calendar":
        return stamp.start
    return origin + stamp.start if stamp and origin and stamp.basis == "count" else None
