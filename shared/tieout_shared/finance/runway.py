"""Runway under every scenario, the growth needed to survive, and the effect of a raise."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from tieout_contracts.analyses import CashCase, PostRaise, RunwayForecast, Scenario
from tieout_contracts.position import Position
from tieout_shared.display import percent
from tieout_shared.finance.projection import (
    HORIZON,
    Path,
    cash_curve,
    grown,
    is_default_alive,
    months_until_empty,
    planned,
    scenario,
)
from tieout_shared.periods import month_name, month_number

TRIAL_CASH = (0.5e6, 1e6, 2e6, 3e6, 5e6)
SLOW, CRISIS = (0.10, 0.05), (0.20, 0.10)
"""The step in costs, and the rise in foreign costs."""


def follows_plan(position: Position) -> bool:
    """With no actuals there is no measured growth to project."""
    return position.basis == "plan" and bool(position.plan)


def stresses(position: Position, pace: float | None = None) -> Iterator[tuple[str, str, Path]]:
    """`pace` replaces the monthly growth or, where the plan is followed, the share of its growth that is kept."""
    if follows_plan(position):
        kept = 1 if pace is None else pace
        yield "base", "the plan, since there are no actuals", planned(position, kept)
        yield "slow", "half of the planned growth, costs 10% higher", planned(position, kept / 2, *SLOW)
        yield "crisis", "none of the planned growth, costs 20% higher", planned(position, 0, *CRISIS)
    elif "burn" in position.figures:
        growth = (position.value("growth") or 0) if pace is None else pace
        slow, crisis = growth - abs(growth) / 2, min(growth, 0)
        costs = "today's costs and the planned hires" if position.hires else "today's costs"
        yield "base", f"{costs}, growth of {percent(growth)} a month, fading", grown(position, growth)
        yield "slow", f"growth of {percent(slow)}, costs 10% higher", grown(position, slow, *SLOW)
        yield "crisis", f"growth of {percent(crisis)}, costs 20% higher", grown(position, crisis, *CRISIS)


def paths(position: Position) -> Iterator[tuple[str, str, Path]]:
    yield from stresses(position)
    if position.plan:
        yield "plan", "the model's cash flows, without financing that has not closed", planned(position)
    for own in position.company.scenarios if "burn" in position.figures else ():
        yield (
            own.name,
            f"the founder's: growth of {percent(own.growth)}",
            grown(position, own.growth, own.cost_step, own.fx),
        )


def forecast(position: Position) -> RunwayForecast:
    cases, opening, burn = list(paths(position)), position.opening_cash, position.value("burn")
    if not cases:
        return RunwayForecast(opening_cash=opening)
    if opening is None:
        trials = (
            CashCase(cash=cash, months=scenario("", "", position, cash, cases[0][2]).months) for cash in TRIAL_CASH
        )
        return RunwayForecast(by_cash=tuple(trials))
    scenarios = [scenario(name, how, position, opening, path) for name, how, path in cases]
    planning = planning_case(scenarios)
    return RunwayForecast(
        opening_cash=opening,
        static_months=max(opening, 0) / burn if burn and burn > 0 else None,
        planning_months=planning.months,
        risk=risk(planning.months, planning.default_alive),
        scenarios=tuple(scenarios),
        min_growth_18_months=least_growth(position, opening, lambda months, _: lasting(months) >= 18),
        min_growth_default_alive=least_growth(position, opening, is_default_alive),
        post_raise=after_raise(position, planning),
    )


def planning_case(scenarios: Sequence[Scenario]) -> Scenario:
    """The worse of base and plan."""
    ours = (case for case in scenarios if case.name in ("base", "plan"))
    return min(ours, key=lambda case: (lasting(case.months), case.default_alive))


def lasting(months: float | None) -> float:
    return HORIZON + 1 if months is None else months


def risk(months: float | None, default_alive: bool) -> Literal["critical", "elevated", "moderate", "low"]:
    if lasting(months) < 24:
        return "critical" if lasting(months) < 12 else "elevated"
    return "low" if default_alive else "moderate"


def least_growth(position: Position, opening: float, enough: Callable[[float | None, Path], bool]) -> float | None:
    """In steps of a tenth of a point up to 50% a month; null when that is not enough."""
    if "burn" not in position.figures:
        return None

    def survives(step: int) -> bool:
        path = grown(position, step / 1000)
        return enough(months_until_empty(cash_curve(position, opening, path)), path)

    step = bisect_left(range(501), True, key=survives)
    return step / 1000 if step <= 500 else None


def after_raise(position: Position, planning: Scenario) -> PostRaise | None:
    if not (fundraise := position.company.fundraise):
        return None
    balance = month_number(position.balance_month)
    close = max(month_number(fundraise.close) - balance, 1) if fundraise.close else 1
    cash = funded(planning.cash, fundraise.amount, close)
    months, gap = months_until_empty(cash), shortage(cash[:close])
    return PostRaise(
        amount=fundraise.amount,
        close=month_name(balance + close),
        months=months,
        months_from_close=None if months is None else max(months - close, 0),
        funding_gap=gap,
        target_months=fundraise.target_runway,
        target_met=not gap and (months is None or months - close >= fundraise.target_runway),
    )


def funded(cash: Sequence[float], amount: float, close: int) -> list[float]:
    return [balance + amount * (month >= close) for month, balance in enumerate(cash)]


def shortage(cash: Sequence[float]) -> float:
    return max(0.0, -min(cash))
