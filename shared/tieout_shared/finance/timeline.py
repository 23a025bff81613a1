"""Puts every series on one monthly calendar."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from tieout_contracts.inputs import Inputs, Point
from tieout_contracts.position import Figure
from tieout_shared.periods import Period, parse_period

STOCKS = {"cash", "debt", "mrr", "arr", "customers", "headcount"}
ANCHORS = ("revenue", "mrr", "cash", "net_income", "opex")


class Amount(NamedTuple):
    value: float
    cells: tuple[str, ...]

    def figure(self, how: str) -> Figure:
        return Figure(value=self.value, origin="cell" if len(self.cells) == 1 else "derived", how=how, cells=self.cells)


Monthly = dict[int, Amount]


def combined(value: float, parts: Iterable[Amount]) -> Amount:
    return Amount(value, tuple(dict.fromkeys(cell for part in parts for cell in part.cells)))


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


@dataclass(frozen=True)
class Timeline:
    """A flow is divided among its period's months. A stock stands at its period's last month."""

    series: dict[str, Monthly]
    first: int
    last: int
    step: int
    last_actual: int | None

    def __getitem__(self, name: str) -> Monthly:
        return self.series.get(name, {})


def timeline_of(inputs: Inputs, as_of: date) -> Timeline:
    """A model with no dates starts in the month after `as_of`. Series on the other kind of calendar are left out."""
    dated = {
        name: points
        for name, series in inputs.series.items()
        if (points := [(period, point) for point in series.points if (period := parse_period(point.period))])
    }
    next_month = 12 * as_of.year + as_of.month
    anchor = next((dated[name] for name in (*ANCHORS, *dated) if name in dated), None)
    if not anchor:
        return Timeline({}, next_month, next_month, 1, None)
    relative = anchor[0][0].relative
    origin = next_month if relative else 0
    dated = {name: points for name, points in dated.items() if points[0][0].relative == relative}
    spans = [period for name in ANCHORS for period, _ in dated.get(name, anchor)]
    return Timeline(
        series={name: spread(name, points, origin) for name, points in dated.items()},
        first=origin + min(period.start for period in spans),
        last=origin + max(period.end for period in spans),
        step=anchor[0][0].length,
        last_actual=max((origin + period.end for period, point in anchor if point.actual), default=None),
    )


def spread(name: str, points: list[tuple[Period, Point]], origin: int) -> Monthly:
    monthly = {}
    for period, point in points:
        cells = (point.cell,) if point.cell else point.sources
        if name in STOCKS or name == "opening_cash":
            monthly[origin + (period.end if name in STOCKS else period.start)] = Amount(point.value, cells)
        else:
            share = Amount(point.value / period.length, cells)
            monthly |= dict.fromkeys(range(origin + period.start, origin + period.end + 1), share)
    return monthly
