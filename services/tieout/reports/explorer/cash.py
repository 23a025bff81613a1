"""The runway, raise and stress tabs."""

from collections.abc import Sequence
from functools import cache, partial

from tieout.reports.charts import CashAxes, round_step
from tieout.reports.explorer.tabs import Control, Reading, Readout, Tab, change
from tieout.reports.rendering import tone
from tieout_contracts.position import Position
from tieout_shared.display import money, month, months, percent, plural, words
from tieout_shared.finance.projection import (
    Path,
    cash_curve,
    grown,
    is_default_alive,
    month_of_empty,
    months_until_empty,
    planned,
)
from tieout_shared.finance.runway import TRIAL_CASH, follows_plan, funded, risk, shortage, stresses
from tieout_shared.periods import month_name, month_number


def can_project(position: Position) -> bool:
    return follows_plan(position) or "burn" in position.figures


def subject(position: Position) -> str:
    return "The model's own plan" if follows_plan(position) else "The base scenario"


def path_at(position: Position, pace: float, step: float = 0, fx: float = 0) -> Path:
    return (planned if follows_plan(position) else grown)(position, pace, step, fx)


def growth_control(position: Position, steps: Sequence[int] = range(-4, 3)) -> Control:
    if follows_plan(position):
        return Control("Growth", [1 + n / 4 for n in steps], 1, lambda kept: f"{percent(kept)} of the plan's")
    growth = position.value("growth") or 0
    rates = [max(growth + n * max(abs(growth) / 4, 0.005), -1) for n in steps]
    return Control("Growth", sorted(set(rates)), growth, lambda rate: f"{percent(rate)} a month")


def lasts(position: Position, cash: Sequence[float], path: Path) -> Reading:
    left = months_until_empty(cash)
    alive = is_default_alive(left, path)
    if left is None:
        return Reading(months(left), "Never runs out" if alive else "Still burning then", tone(risk(left, alive)))
    runs_out = month(month_name(month_of_empty(position, left)))
    return Reading(months(left), f"Runs out in {runs_out}", tone(risk(left, alive)))


def runway_tab(position: Position) -> Tab | None:
    if not can_project(position):
        return None
    amount, opening = partial(money, currency=position.currency), position.opening_cash
    growth = growth_control(position)
    costs = Control("Costs", (-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3), 0, change)
    if opening is None:
        cash = Control("Cash, which the model does not give", TRIAL_CASH, TRIAL_CASH[1], amount)
    else:
        unit = opening / 4 if opening > 0 else round_step(3 * abs(position.value("burn") or 0) or 1e4)
        cash = Control("Opening cash", [opening + n * unit for n in (-2, -1, 0, 1, 2, 4)], opening, amount)
    fx = Control("Foreign costs", (-0.15, 0, 0.15) if position.value("foreign_cost_share") else (0,), 0, change)
    grants = Control("Grants", (0, 1) if position.company.grants else (1,), 1, lambda on: "paid" if on else "not paid")
    controls = (growth, costs, fx, grants, cash)
    ungranted = position.model_copy(update={"company": position.company.model_copy(update={"grants": ()})})
    path_of = cache(partial(path_at, position))

    @cache
    def case(pace: float, step: float, shock: float, granted: float, start: float) -> tuple[list[float], Path]:
        path = path_of(pace, step, shock)
        return cash_curve(position if granted else ungranted, start, path), path

    def alive(*setting: float) -> Reading:
        curve, path = case(*setting)
        answer = is_default_alive(months_until_empty(curve), path)
        return Reading("Yes" if answer else "No", "", "good" if answer else "bad")

    today = case(*(control.start for control in controls))[0]
    axes = CashAxes.around([today, case(growth.values[0], 0.3, 0, 1, cash.values[-1])[0]], position, 60)
    return Tab(
        "Runway",
        f"{subject(position)}, with no new funding.",
        controls,
        figures=(
            Readout("Cash lasts", controls, lambda *setting: lasts(position, *case(*setting))),
            Readout("Default-alive", controls, alive),
            Readout("Lowest cash in five years", controls, lambda *setting: Reading(amount(min(case(*setting)[0])))),
        ),
        axes=axes,
        curves=(
            ("reference", Readout("As reviewed", (), lambda: axes.points(today))),
            ("base", Readout("With your changes", controls, lambda *setting: axes.points(case(*setting)[0]))),
        ),
    )


def raise_tab(position: Position) -> Tab | None:
    opening, planned_raise = position.opening_cash, position.company.fundraise
    if opening is None or not can_project(position):
        return None
    amount, balance = partial(money, currency=position.currency), month_number(position.balance_month)
    wanted = min(max(planned_raise.target_runway, 12), 36) if planned_raise else 24
    due = min(max(month_number(planned_raise.close) - balance, 1), 24) if planned_raise and planned_raise.close else 3
    target = Control("Target runway", sorted({12, 18, 24, 30, 36, wanted}), wanted, lambda n: plural(int(n), "month"))
    close = Control("Close", sorted({1, 3, 6, 9, 12, due}), due, lambda n: month(month_name(balance + int(n))))
    growth, burn = growth_control(position, (-4, -2, -1, 0, 1)), Control("Burn", (0, 0.1, 0.25, 0.5), 0, change)

    @cache
    def unfunded(pace: float, more: float) -> list[float]:
        path = path_at(position, pace)
        return cash_curve(position, opening, Path(path.revenue, [b + max(b, 0) * more for b in path.burn]))

    def least(lasting: int, at: int, pace: float, more: float) -> float:
        return shortage(unfunded(pace, more)[at : at + lasting + 1])

    def minimum(lasting: int, at: int, pace: float, more: float) -> Reading:
        needed = least(lasting, at, pace, more)
        return (
            Reading(amount(needed), "With nothing to spare") if needed else Reading("None", "Cash outlasts the target")
        )

    def gap(at: int, pace: float, more: float) -> Reading:
        missing = shortage(unfunded(pace, more)[:at])
        return Reading(amount(missing), "Cash runs out first", "bad") if missing else Reading("None", "", "good")

    def bought(size: float, at: int, pace: float, more: float) -> Reading:
        left = months_until_empty(funded(unfunded(pace, more), size, at)[at:])
        return Reading(f"{60 - at}+ months" if left is None else months(left))

    def curve(lasting: int, at: int, pace: float, more: float) -> str:
        return axes.points(funded(unfunded(pace, more), least(lasting, at, pace, more), at))

    worst = least(36, 1, growth.values[0], 0)
    step = round_step(max(worst, abs(opening), 1e4) / 4)
    sizes = sorted({step * n for n in (0.5, 1, 2, 4)} | ({planned_raise.amount} if planned_raise else set()))
    axes = CashAxes.around(
        [unfunded(growth.start, 0), [max(opening, 0) + least(wanted, due, growth.start, 0.25)] * 49], position, 48
    )
    return Tab(
        "Raise",
        f"{subject(position)}, with money arriving in its closing month. Runway is counted from the close.",
        (target, close, growth, burn),
        figures=(
            Readout("Minimum raise", (target, close, growth, burn), minimum),
            Readout("Gap before the close", (close, growth, burn), gap),
        ),
        axes=axes,
        curves=(
            ("reference", Readout("With no raise", (growth, burn), lambda *setting: axes.points(unfunded(*setting)))),
            ("base", Readout("With the minimum raise", (target, close, growth, burn), curve)),
        ),
        ladder=[Readout(f"Raising {amount(size)}", (close, growth, burn), partial(bought, size)) for size in sizes],
    )


def stress_tab(position: Position) -> Tab | None:
    opening = position.opening_cash
    if opening is None or not can_project(position):
        return None
    growth = growth_control(position)
    cases = {
        (name, pace): (cash_curve(position, opening, path), path)
        for pace in growth.values
        for name, _, path in stresses(position, pace)
    }
    names = list(dict.fromkeys(name for name, _ in cases))
    axes = CashAxes.around([cases[name, growth.start][0] for name in names], position)

    def figure(name: str, pace: float) -> Reading:
        return lasts(position, *cases[name, pace])

    def curve(name: str, pace: float) -> str:
        return axes.points(cases[name, pace][0])

    return Tab(
        "Stress",
        "Slow halves the growth, with costs 10% higher. Crisis has no growth, with costs 20% higher.",
        (growth,),
        figures=[Readout(words(name), (growth,), partial(figure, name)) for name in names],
        axes=axes,
        curves=[(name, Readout(words(name), (growth,), partial(curve, name))) for name in names],
    )
