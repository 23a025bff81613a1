"""Tells a table's actual periods from its forecast."""

import re
from collections.abc import Iterator
from functools import lru_cache

from tieout_shared.layout.model import Table
from tieout_shared.layout.stamps import SUFFIXES
from tieout_shared.vocabulary import meanings, wording_of
from tieout_shared.workbook import Workbook

NEARBY = (0, -1, 1, -2, 2, -3, 3, -4, -5)
SUFFIX = re.compile(r"(?:^|\dQ?[\s-]?)\(?([aefpb])\)?\*?$", re.IGNORECASE)
FORMAT_SUFFIX = re.compile(r'[0#y]\s?(?:\\ )?(?:\\|" ?\(?)?([AEFP])\)?"?(?:_.)?(?:;|$)')


@lru_cache(maxsize=4096)
def status_in(text: str) -> str | None:
    if suffix := SUFFIX.search(text.strip()):
        return SUFFIXES[suffix[1].lower()]
    concepts, unknown = wording_of(text) if len(text) < 40 else (frozenset[str](), 0)
    stated = concepts & {"actual", "forecast"}
    # "As per actuals or industry norms" is a remark.
    return min(stated) if len(stated) == 1 and not (stated == {"actual"} and unknown > 1) else None


def actual_positions(table: Table, workbook: Workbook) -> frozenset[int]:
    """A mark holds until the next one, and what precedes a forecast's first mark is history."""
    positions = list(table.axis.periods)
    for marks in rows_of_marks(table, workbook):
        actual = [n for n, mark in enumerate(marks) if mark == "actual"]
        forecast = [n for n, mark in enumerate(marks) if mark == "forecast"]
        if actual and forecast:
            return frozenset(positions[: forecast[0]] if actual[0] < forecast[0] else ())
        if actual:
            return frozenset(positions[: actual[-1] + 1])
        if len(forecast) > 1 and forecast == list(range(forecast[0], len(marks))):
            return frozenset(() if table.axis.first.relative else positions[: forecast[0]])
    named = wording_of(table.sheet.name)
    return frozenset(positions if named.concepts == {"actual"} and not named.unknown else ())


def carry_status(tables: list[Table]) -> None:
    """A period that is marked as actual, and nowhere as forecast, is actual in the tables that mark nothing."""
    for table in continued_by_forecast(tables):
        table.actual = frozenset(table.axis.periods)
    marked = {table.axis.periods[at] for table in tables for at in table.actual}
    marked -= {period for t in tables if t.actual for at, period in t.axis.periods.items() if at not in t.actual}
    for table in (table for table in tables if marked and not table.actual and not table.axis.first.relative):
        last = max((period for period in table.axis.periods.values() if period in marked), default=None)
        table.actual = frozenset(at for at, period in table.axis.periods.items() if last and period <= last)


def continued_by_forecast(tables: list[Table]) -> list[Table]:
    """Where nothing is marked: the tables whose lines carry on, the next period, on a sheet named as the forecast."""
    if any(table.actual for table in tables):
        return []
    dated = [table for table in tables if not table.axis.first.relative]
    forecasts = [table for table in dated if status_in(table.sheet.name) == "forecast"]
    starts = {(table.axis.first.start, name) for table in forecasts for name in names_in(table)}
    return [
        table
        for table in (dated if starts else ())
        if table not in forecasts
        and not wording_of(table.sheet.name).concepts & {"scenario", "base"}
        and any((max(table.axis.periods.values()).end + 1, name) in starts for name in names_in(table))
    ]


def names_in(table: Table) -> set[str]:
    return {name for line in table.lines for name in meanings("series", line.label)}


def rows_of_marks(table: Table, workbook: Workbook) -> Iterator[list[str | None]]:
    positions = table.axis.periods
    for index in (table.header + step for step in NEARBY):
        if 0 <= index < len(table.grid):
            yield [status_in(text) if isinstance(text := table.grid[index][at], str) else None for at in positions]
    # Analysts write 2027A and 2028E with a number format.
    if table.axis.length == 12 and not isinstance(table.grid[table.header][min(positions)], str):
        styles = (workbook.style(table.cell(table.header, at)) for at in positions)
        suffixes = (FORMAT_SUFFIX.search(style.number_format) if style else None for style in styles)
        yield [SUFFIXES[suffix[1].lower()] if suffix else None for suffix in suffixes]
