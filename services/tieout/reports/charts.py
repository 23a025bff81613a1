"""Where things go on a chart. The templates draw them, so that they need no script and print as they look."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from tieout_contracts.analyses import Metric
from tieout_contracts.position import Position
from tieout_shared.display import month, short_money
from tieout_shared.finance.projection import HORIZON
from tieout_shared.periods import month_name, month_number

HEIGHT = 1000
LEAST_HEADROOM, MOST_HEADROOM = 2.5, 8
"""A curve that soars is cut off at a multiple of the cash at stake, so that it does not flatten the others."""


@dataclass(frozen=True)
class CashAxes:
    position: Position
    months: int
    low: float
    high: float
    step: float

    @classmethod
    def around(cls, curves: Sequence[Sequence[float]], position: Position, span: int | None = None) -> Self:
        """The first curve matters most: its first two years set how far the axis reaches."""
        early = curves[0][:25]
        at_stake = max(*(abs(cash[0]) for cash in curves), -min(early)) or max(early) / LEAST_HEADROOM or 1
        ceiling = min(max(*early, LEAST_HEADROOM * at_stake), MOST_HEADROOM * at_stake)
        seen = (at for cash in curves for at, balance in enumerate(cash) if min(cash[0], 0) <= balance <= ceiling)
        months = span or min(max(12 * math.ceil((max(seen) + 3) / 12), 24), HORIZON)
        shown = [balance for cash in curves for balance in cash[: months + 1]]
        high, low = min(max(*shown, 0), ceiling), max(min(*shown, 0), -at_stake)
        low = max(low, -high / 3) if curves[0][0] >= at_stake / 3 else low
        step = round_step(((high - low) or at_stake) / 6)
        # Below zero, a line may leave the chart a little early rather than add a whole empty step.
        lowest = min(round(low / step), -1 if low < 0 else 0) if curves[0][0] > 0 else math.floor(low / step)
        return cls(position, months, lowest * step, max(math.ceil(high / step), 1) * step, step)

    def down(self, amount: float) -> float:
        """From the top, in percent."""
        return round(100 * (self.high - amount) / (self.high - self.low), 2)

    def across(self, months: float) -> float:
        return round(100 * months / self.months, 2)

    def points(self, cash: Sequence[float]) -> str:
        scale = HEIGHT / (self.high - self.low)
        return " ".join(
            [f"{at},{(self.high - amount) * scale:.0f}" for at, amount in enumerate(cash[: self.months + 1])]
        )

    @property
    def amounts(self) -> list[tuple[float, str]]:
        steps = range(round(self.low / self.step), round(self.high / self.step) + 1)
        return [(self.down(n * self.step), short_money(n * self.step, self.position.currency)) for n in steps]

    @property
    def dates(self) -> list[tuple[float, str]]:
        start, every = month_number(self.position.balance_month), 12 if self.months > 24 else 6
        return [(self.across(n), month(month_name(start + n))) for n in range(0, self.months + 1, every)]


def round_step(rough: float) -> float:
    """The next of 1, 2, 2.5 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(rough))
    return next(power * multiple for multiple in (1, 2, 2.5, 5, 10) if power * multiple >= rough * 0.999)


def place_on_bands(metric: Metric) -> float | None:
    """From 0 to 100 along four equal bands: fail, warning, acceptable, strong."""
    if metric.value is None or metric.limits is None:
        return None
    strong, acceptable, warning = metric.limits
    width = (strong - acceptable if (metric.value - acceptable) * (strong - warning) > 0 else acceptable - warning) or 1
    return round(min(max(50 + 25 * (metric.value - acceptable) / width, 3), 97), 1)
