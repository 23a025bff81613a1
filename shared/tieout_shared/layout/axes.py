"""Finds the time axes in the rows of a grid."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from tieout_shared.layout.stamps import UNITS, YEARS, Stamp, stamp_of, unglued
from tieout_shared.periods import Period
from tieout_shared.vocabulary import meanings, wording_of
from tieout_shared.workbook import Value

Grid = Sequence[Sequence[Value]]
Run = list[tuple[int, Stamp]]
"""Stamps with their positions in the row."""
SHORTEST = 3
WIDEST_GAP = 6
"""Columns between two months of one axis, such as totals and spacers."""
DAYS = {1: range(28, 32), 3: range(84, 99), 12: range(364, 372)}
"""Periods of 30 days, 13 weeks or 52 weeks end in another month now and then."""
COUNTING = frozenset({*UNITS, "period", "number", "forecast", "closing", "operating", "date"})
YEAR_IN_TITLE = re.compile(r"(?<![\d.,])(?:19|20)\d\d(?![\d,])|[^\W\d_]+[ _]?\d\d?(?!\d)|\d\d? ?[^\W\d_]+")
LENGTH_OF_PLAN = re.compile(r"\d[ -]?(year|yr)", re.IGNORECASE)
TWO_WAYS = re.compile(r"\d[-/.]\d|[^\W\d]\W*(?:28|29|30|31)$")


@dataclass(frozen=True, eq=False)
class Axis:
    periods: dict[int, Period]
    """By position in the row, from 0, in time order."""
    assumed: bool = False
    """A bare count, which is only data if it comes under another axis."""

    @property
    def first(self) -> Period:
        return next(iter(self.periods.values()))

    @property
    def length(self) -> int:
        return self.first.length


def could_be_time(row: Sequence[Value]) -> list[int]:
    """The positions worth parsing. This is the one pass over all of a sheet's numbers."""
    return [
        at
        for at, value in enumerate(row)
        if value is not None and (type(value) is not float or (value.is_integer() and value >= YEARS.start))
    ]


def axes_in(grid: Grid, index: int, sheet_name: str) -> list[Axis]:
    row = grid[index]
    positions = could_be_time(row)
    runs = stamped_runs(row, positions, other_way=False) if len(positions) > 1 else []
    if runs and (parted := unglued(row)) != list(row):
        row, positions = parted, could_be_time(parted)
        runs = stamped_runs(row, positions, other_way=False)
    if sum(isinstance(text := row[at], str) and bool(TWO_WAYS.search(text)) for at in positions[:60]) >= SHORTEST:
        runs = max(runs, stamped_runs(row, positions, other_way=True), key=lambda runs: max(map(len, runs), default=0))
    runs += counted_runs(row, positions)
    if not runs and (run := bare_count(grid, index)):
        return [Axis(axis_of(run, grid, index, sheet_name).periods, assumed=True)]
    return [axis_of(run, grid, index, sheet_name) for run in runs if not lists_hires(grid, index, run[0][0])]


def stamped_runs(row: Sequence[Value], positions: list[int], other_way: bool) -> list[Run]:
    kinds: dict[tuple[str, int], Run] = {}
    for at in positions:
        if stamp := stamp_of(row[at], other_way):
            kinds.setdefault((stamp.basis, stamp.length), []).append((at, stamp))
    return [run for stamps in kinds.values() for run in regular(stamps) if is_header(run, stamps, row)]


def is_header(run: Run, stamps: Run, row: Sequence[Value]) -> bool:
    """Amounts can pass for years or serial dates, so numbers must be most of what the row holds near them."""
    typed = [value for at, _ in run if isinstance(value := row[at], float)]
    if len(run) < SHORTEST:
        return (
            len(run) == len(stamps) == 2
            and abs(months_between(*run)) > 1
            and list(map(type, row)).count(float) == len(typed)
        )
    between = sum(type(value) is float for value in row[run[0][0] : run[-1][0] + 1])
    return not typed or between < 2 * len(typed)


def months_between(before: tuple[int, Stamp], after: tuple[int, Stamp]) -> int:
    """0 where the second does not carry on from the first."""
    (here, one), (there, other) = before, after
    if one.length == 1 and there - here > WIDEST_GAP:
        return 0
    days = other.day - one.day
    if one.day and other.day and (months := next((n for n, span in DAYS.items() if abs(days) in span), 0)):
        return months if days > 0 else -months
    if one.basis == "name":
        return (other.start - one.start + 1) % 12 - 1
    starts_again = one.basis == "count" and one.length < 12 and one.start + one.length == 12 and other.start == 0
    return one.length if starts_again else other.start - one.start


def regular(stamps: Run) -> Iterator[Run]:
    """Stretches in which time moves one way at one pace. Counted periods may skip, and others may miss one."""
    run, step = stamps[:1], 0
    for previous, after in pairwise(stamps):
        before, stamp = run[-1], after[1]
        # A period shown once more, as a year's total after its last quarter, or restated.
        if len(run) >= SHORTEST and previous is before and stamp == before[1]:
            continue
        gap = months_between(before, after)
        paces: tuple[int, ...] = (1, 3, 6, 12) if stamp.length == 1 and stamp.basis != "count" else (stamp.length,)
        paces += (24,) if stamp.basis == "count" and stamp.length == 12 else ()
        skips = gap * step > 0 and (stamp.basis == "count" or (gap == 2 * step and len(run) >= SHORTEST))
        if step and (gap == step or skips):
            run.append(after)
            continue
        if len(run) >= 2:
            yield run
        run, step = ([before, after], gap) if len(run) < SHORTEST and abs(gap) in paces else ([after], 0)
    if len(run) >= 2:
        yield run


def counted_runs(row: Sequence[Value], texts: list[int]) -> Iterator[Run]:
    """Numbers after a label that says what is counted, such as "Month #"."""
    starts = [(at + 1, unit) for at in texts if isinstance(label := row[at], str) and (unit := counted_unit(label))]
    for (start, length), (end, _) in pairwise([*starts, (len(row), 0)]):
        for run in regular(counts_in(row, range(start, end), length)):
            steady = sum(abs(months_between(*pair)) == length for pair in pairwise(run))
            if steady >= max(SHORTEST - 1, len(run) // 3):
                yield run


def counts_in(row: Sequence[Value], positions: range, length: int) -> Run:
    whole = ((at, int(value)) for at in positions if type(value := row[at]) is float and value.is_integer())
    return [(at, Stamp("count", (count - 1) * length, length)) for at, count in whole if 0 <= count < 1000]


def counted_unit(label: str) -> int | None:
    concepts, unknown = wording_of(label) if len(label) < 30 else (frozenset[str](), 0)
    return None if unknown or not concepts <= COUNTING else unit_named(label)


def unit_named(text: str) -> int | None:
    return min((UNITS[concept] for concept in wording_of(text).concepts if concept in UNITS), default=None)


def bare_count(grid: Grid, index: int) -> Run | None:
    """1, 2, 3 and so on under any title. A word beside or over them says what they count; twelve or more are months."""
    row = grid[index]
    if 3.0 not in row or 1.0 not in row:
        return None
    first = row.index(1.0)
    beside = [text for text in row[max(first - 3, 0) : first] if isinstance(text, str)]
    over = [text for text in grid[index - 1][max(first - 1, 0) : first + 6] if isinstance(text, str)] if index else []
    unit = next(filter(None, (unit_named(text) for text in (*beside, *over) if not stamp_of(text))), None)
    run = next(regular(counts_in(row, range(first, len(row)), unit or 1)), [])
    steady = list(takewhile(lambda pair: months_between(*pair) == (unit or 1), pairwise(run)))
    is_long = len(steady) + 1 >= (SHORTEST if unit else 12)
    is_line = any(meanings("series", text) for text in beside)
    return run[: len(steady) + 1] if is_long and run[0][0] == first and not is_line else None


def lists_hires(grid: Grid, index: int, first: int) -> bool:
    """Start dates beside roles are no time axis, however evenly they fall."""
    row = grid[index]
    over = (
        at for at in range(first - 1, max(first - 60, -1), -1) if isinstance(row[at], str) and not stamp_of(row[at])
    )
    if (at := next(over, None)) is None or "start" not in meanings("columns", str(row[at])):
        return False
    headings = (other[at] for other in grid[max(index - 6, 0) : index + 7])
    return any("role" in wording_of(text).concepts for text in headings if isinstance(text, str))


def axis_of(run: Run, grid: Grid, index: int, sheet_name: str) -> Axis:
    if months_between(run[0], run[1]) < 0:
        gaps = [-months_between(*pair) for pair in pairwise(run)][::-1]
        run = run[::-1]
    else:
        gaps = [months_between(*pair) for pair in pairwise(run)]
    basis, start, length, _ = run[0][1]
    if basis != "count":
        length = min(gaps)
    if basis != "calendar" and length < 12 and 0 <= start < 12:
        year = year_of(run, grid, index, sheet_name)
        start = (0 if basis == "name" and not (year and year.basis == "calendar") else start) + (
            year.start if year else 0
        )
        basis = year.basis if year else "count"
    periods = {}
    for (at, _), gap in zip(run, [0, *gaps], strict=True):
        start += gap
        periods[at] = Period(start - start % length, length, relative=basis != "calendar")
    return Axis(periods)


def year_of(run: Run, grid: Grid, index: int, sheet_name: str) -> Stamp | None:
    """For months or quarters that name no year: the year over the first of them, else the one in a title."""
    first, stamp = run[0]
    last = run[min((11 - stamp.start) // stamp.length, len(run) - 1)][0]
    nearby = [grid[at] for at in (index - 1, index - 2, index - 3, index + 1) if 0 <= at < len(grid)]
    for row in nearby:
        cells = [value for value in row[first : last + 1] if value is not None]
        if len(set(cells)) == 1 and (year := stamp_of(cells[0])) and year.length == 12:
            # A plan's "Month 1" under 2027 need not be January, unless the count starts again each year.
            return year if stamp.basis == "name" or max(s.start for _, s in run) < 12 else None
    titles = [*grid[index][max(first - 3, 0) : first], *(value for row in nearby[:3] for value in row[: first + 1])]
    for title in (*titles, sheet_name):
        words = YEAR_IN_TITLE.findall(title) if isinstance(title, str) else []
        years = [year for word in words if (year := stamp_of(word)) and year.length == 12]
        if isinstance(title, float) and len(run) <= 12 and title in YEARS:
            years = [Stamp("calendar", 12 * int(title), 12)]
        if len(years) == 1 and not LENGTH_OF_PLAN.search(str(title)):
            is_dated = years[0].basis == "calendar"
            return years[0] if (stamp.basis == "name" if is_dated else len(run) * stamp.length <= 12) else None
    return None
