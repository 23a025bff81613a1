"""Finds the time axes in one row of a grid."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from itertools import pairwise
from statistics import median

from tieout_shared.periods import LENGTHS, Period
from tieout_shared.workbook import Value

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
MARK = r"\s*\(?(?:[aefpb]|actuals?|forecast|budget|plan)?\)?"
YEAR = r"'?((?:19|20)\d\d|\d\d)"
NAMED_MONTH = re.compile(rf"({'|'.join(MONTHS)})[a-z]*\.?[\s/-]*{YEAR}{MARK}")
ISO_MONTH = re.compile(rf"((?:19|20)\d\d)[-/](\d\d?)(?:[-/]\d\d?[\d :t]*)?{MARK}")
QUARTER = re.compile(rf"q([1-4])[\s/-]*(?:fy)?{YEAR}{MARK}")
WHOLE_YEAR = re.compile(rf"(?:(?:fy|cy|year)\s*{YEAR}|((?:19|20)\d\d)){MARK}")
COUNTED = re.compile(r"(m|q|y)(?:onth|o|uarter|ear|r)?[\s._-]*(\d{1,3})")
COUNTING_LABEL = re.compile(r"\b(m)onths?\b|\b(q)uarters?\b|\b(y)ears?\b", re.IGNORECASE)
SHORTEST = 3


@dataclass(frozen=True, eq=False)
class Axis:
    periods: dict[int, Period]
    """By position in the row, from 0, in time order."""

    @property
    def length(self) -> int:
        return next(iter(self.periods.values())).length


def axes_in(row: Sequence[Value]) -> list[Axis]:
    found = [
        (position, period)
        for position, value in enumerate(row)
        if value is not None and (type(value) is not float or 1990 <= value <= 2100) and (period := period_of(value))
    ]
    axes = [axis for length in (1, 3, 12) for axis in ordered([p for p in found if p[1].length == length])]
    return axes or list(counted(row))


@lru_cache(maxsize=8192, typed=True)
def period_of(value: Value) -> Period | None:
    if isinstance(value, date):
        return Period(12 * value.year + value.month - 1, 1) if value.year >= 1990 else None
    if isinstance(value, float):
        return Period(12 * int(value), 12) if value.is_integer() else None
    if not isinstance(value, str):
        return None
    text = value.strip().lower()
    if found := NAMED_MONTH.fullmatch(text):
        return Period(january(found[2]) + MONTHS.index(found[1]), 1)
    if (found := ISO_MONTH.fullmatch(text)) and 1 <= int(found[2]) <= 12:
        return Period(january(found[1]) + int(found[2]) - 1, 1)
    if found := QUARTER.fullmatch(text):
        return Period(january(found[2]) + 3 * (int(found[1]) - 1), 3)
    if found := WHOLE_YEAR.fullmatch(text):
        return Period(january(found[1] or found[2]), 12) if not COUNTED.fullmatch(text) else nth("y", int(found[1]))
    return nth(found[1], int(found[2])) if (found := COUNTED.fullmatch(text)) and int(found[2]) else None


def january(year: str) -> int:
    return 12 * (int(year) if len(year) == 4 else 2000 + int(year))


def nth(letter: str, count: int) -> Period:
    length = LENGTHS[letter.upper()]
    return Period((count - 1) * length, length, relative=True)


def ordered(found: list[tuple[int, Period]]) -> Iterator[Axis]:
    """Each stretch in which time moves forward is an axis. Dates are as long as their spacing."""
    stretches: list[list[tuple[int, Period]]] = []
    for position, period in found:
        last = stretches[-1][-1][1] if stretches else None
        if last and last.relative == period.relative and 0 < period.start - last.start <= 12:
            stretches[-1].append((position, period))
        else:
            stretches.append([(position, period)])
    for stretch in (stretch for stretch in stretches if len(stretch) >= SHORTEST):
        step = int(median(after.start - before.start for (_, before), (_, after) in pairwise(stretch)))
        if step in (1, 3, 6, 12):
            yield Axis({at: Period(p.start - p.start % step, step, p.relative) for at, p in stretch})


def counted(row: Sequence[Value]) -> Iterator[Axis]:
    """1, 2, 3 and so on, after a label that says what is counted."""
    if 3.0 not in row or 1.0 not in row:
        return
    first = row.index(1.0)
    count = next((n for n, value in enumerate(row[first:]) if value != n + 1), len(row) - first)
    unit = COUNTING_LABEL.search(" ".join(value for value in row[:first] if isinstance(value, str)))
    if unit and count >= SHORTEST:
        letter = next(filter(None, unit.groups()))
        yield Axis({first + n: nth(letter, n + 1) for n in range(count)})
