"""Puts every series on one monthly calendar."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import pairwise
from typing import NamedTuple, Self

from tieout_contracts.inputs import Inputs, Point, Series
from tieout_contracts.position import Figure
from tieout_shared.periods import Period, parse_period
from tieout_shared.vocabulary import is_stock, names

STOCKS = set(filter(is_stock, names("series")))
BLANK_UNTIL_STARTED = {"revenue", "cogs"}
ANCHORS = ("revenue", "mrr", "net_income", "opex", "total_costs")
"""These set the calendar. A balance sheet may have an opening column before it."""


class Amount(NamedTuple):
    value: float
    cells: tuple[str, ...]

    def figure(self, how: str) -> Figure:
        return Figure(value=self.value, origin="cell" if len(self.cells) == 1 else "derived", how=how, cells=self.cells)


Monthly = dict[int, Amount]


def combined(value: float, parts: Iterable[Amount]) -> Amount:
    return Amount(value, tuple({cell: None for part in parts for cell in part.cells}))


def mean(series: Monthly, months: Sequence[int]) -> Amount | None:
    """Null unless every month is there, so that a ratio's two sides cover one period."""
    if not months or any(month not in series for month in months):
        return None
    parts = [series[month] for month in months]
    return combined(sum(part.value for part in parts) / len(parts), parts)


def difference(left: Monthly, right: Monthly) -> Monthly:
    return {m: combined(a.value - right[m].value, (a, right[m])) for m, a in left.items() if m in right}


def scaled(series: Monthly, factor: float) -> Monthly:
    return {month: Amount(amount.value * factor, amount.cells) for month, amount in series.items()}


def changes(stock: Monthly) -> Monthly:
    """The change between balances, spread over the months between them."""
    months = sorted(stock)
    return {
        month: combined((stock[end].value - stock[start].value) / (end - start), (stock[start], stock[end]))
        for start, end in pairwise(months)
        for month in range(start + 1, end + 1)
    }


def total(series: Monthly, months: Sequence[int]) -> Amount | None:
    return Amount(average.value * len(months), average.cells) if (average := mean(series, months)) else None


@dataclass(frozen=True)
class Timeline:
    """A flow is divided among its period's months. A stock stands at its period's last month."""

    series: dict[str, Monthly]
    first: int
    last: int
    step: int
    last_actual: int | None
    steps: dict[str, int] = field(default_factory=dict)
    """Months in each series' own periods, where `step` is that of the main one."""
    undated: bool = False

    def __getitem__(self, name: str) -> Monthly:
        return self.series.get(name, {})

    def shifted(self, shifts: Mapping[str, Callable[[tuple[str, ...]], float]]) -> Self:
        """For some series, `shifts` says how much a period's value moves, given its cells."""
        series = dict(self.series)
        for name in shifts.keys() & series:
            shift, months = shifts[name], 1 if name in STOCKS else self.steps[name]
            series[name] = {m: Amount(value + shift(cells) / months, cells) for m, (value, cells) in self[name].items()}
        return replace(self, series=series)


Dated = dict[str, list[tuple[Period, Point]]]


def timeline_of(inputs: Inputs, as_of: date) -> Timeline:
    dated = {name: points for name, line in inputs.series.items() if (points := dated_points(line))}
    origin = first_planned_month(dated, as_of)
    series = {name: spread(name, points, origin) for name, points in dated.items()}
    for kind in ("expansion", "contraction", "lost"):
        if f"{kind}_arr" in series:
            series.setdefault(f"{kind}_mrr", scaled(series[f"{kind}_arr"], 1 / 12))
    main = [dated[name] for name in ANCHORS if name in dated] or list(dated.values())
    # Year 0 holds opening balances, and is no part of the plan.
    spans = [months_of(period, origin) for points in main for period, _ in points if period.start >= 0]
    first = min((months[0] for months in spans), default=origin)
    for name in series.keys() & BLANK_UNTIL_STARTED:
        start = origin if dated[name][0][0].relative else first
        series[name] = dict.fromkeys(range(start, min(series[name], default=start)), Amount(0, ())) | series[name]
    actuals = ([months_of(period, origin)[-1] for period, point in points if point.actual] for points in main)
    return Timeline(
        series=series,
        first=first,
        last=max((months[-1] for months in spans), default=origin),
        step=main[0][0][0].length if main else 1,
        last_actual=next(map(max, filter(None, actuals)), None),
        steps={name: points[0][0].length for name, points in dated.items()},
        undated=bool(dated) and all(points[0][0].relative for points in dated.values()),
    )


def dated_points(series: Series) -> list[tuple[Period, Point]]:
    return [(period, point) for point in (*series.points, *series.later) if (period := parse_period(point.period))]


def first_planned_month(dated: Dated, as_of: date) -> int:
    """Where "month 1" falls: on the model's first dated forecast, or else in the month after `as_of`."""
    known = [(period, point) for points in dated.values() for period, point in points if not period.relative]
    after_actuals = max((period.end + 1 for period, point in known if point.actual), default=None)
    return after_actuals or min((period.start for period, _ in known), default=12 * as_of.year + as_of.month)


def months_of(period: Period, origin: int) -> range:
    start = period.start + origin * period.relative
    return range(start, start + period.length)


def spread(name: str, points: list[tuple[Period, Point]], origin: int) -> Monthly:
    monthly = {}
    for period, point in points:
        months = months_of(period, origin)
        if name in STOCKS:
            monthly[months[0 if name == "opening_cash" else -1]] = Amount(point.value, point.cells)
        elif period.start >= 0:
            monthly |= dict.fromkeys(months, Amount(point.value / period.length, point.cells))
    return monthly
