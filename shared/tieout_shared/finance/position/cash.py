"""Cash, burn and the plan's flows, kept apart from money raised."""

import math
from collections.abc import Callable

from tieout_shared.finance.timeline import Amount, Monthly, Timeline, changes, combined, difference, scaled, total

UNEXPLAINED_MONTHS = 3
"""Cash that rises by more than this many months of costs, beyond the period's profit, was raised."""
PROFITS = ("net_income", "pretax_income", "operating_income", "ebitda")


def gross_profit(timeline: Timeline) -> Monthly:
    """The model's own line counts first: its cost of sales may be only one of the things that it takes off."""
    return difference(timeline["revenue"], timeline["cogs"]) | timeline["gross_profit"]


def profit(timeline: Timeline) -> Monthly:
    """The lowest line of the income statement, or else what its costs leave. Finer periods come before coarser."""
    sales = timeline["revenue"] or timeline["mrr"]

    def left_by(costs: str) -> Monthly:
        return difference(sales, timeline[costs]) if sales else scaled(timeline[costs], -1)

    ways: list[tuple[str, Callable[[str], Monthly]]] = [
        *((name, timeline.__getitem__) for name in PROFITS),
        ("opex", lambda costs: difference(gross_profit(timeline), timeline[costs])),
        ("total_costs", left_by),
        ("opex", left_by),
    ]
    ways.sort(key=lambda way: timeline.steps.get(way[0], math.inf))
    return next(filter(None, (line(name) for name, line in ways)), {})


def balances(timeline: Timeline) -> Monthly:
    """An opening balance is the close of the month before."""
    return {month - 1: amount for month, amount in timeline["opening_cash"].items()} | timeline["cash"]


def operating_flows(timeline: Timeline) -> Monthly:
    """The change in cash where the model has it, and otherwise profit or the stated burn."""
    burn, profits = timeline["burn"], profit(timeline)
    earned = scaled(burn, 1 if sum(amount.value for amount in burn.values()) < 0 and not profits else -1) | profits
    flows = dict(earned)
    for month, moved in (timeline["cash_flow"] | changes(balances(timeline))).items():
        funded, made = timeline["financing"].get(month), earned.get(month)
        # Cash that moves by exactly the profit took in no funding, whatever a memo line says.
        if funded and funded.value and not (made and abs(moved.value - made.value) < 0.001 * abs(funded.value)):
            moved = combined(moved.value - funded.value, (moved, funded))
        if not (made and raised(timeline, month, moved, made)):
            flows[month] = moved
    return flows


def raised(timeline: Timeline, month: int, moved: Amount, earned: Amount) -> bool:
    revenue = timeline["revenue"].get(month)
    costs = abs((revenue.value if revenue else 0) - earned.value)
    step = timeline.steps.get("cash", timeline.step)
    return moved.value > 0 and (moved.value - earned.value) * step > UNEXPLAINED_MONTHS * costs


def opening_position(timeline: Timeline, flows: Monthly) -> tuple[int, Amount, str] | None:
    """For a model with no actuals: the first closing balance less that period's flows, so day-one funding counts."""
    first, cash = timeline.first, timeline["cash"]
    end = min((month for month in cash if month >= first), default=None)
    if end is None:
        return next(((month, amount, "the opening balance") for month, amount in balances(timeline).items()), None)
    start = end - timeline.steps["cash"]
    spent = total(flows, range(start + 1, end + 1))
    opening = round(cash[end].value - spent.value, 6) if spent else None
    # Profit only stands in for the first period's flow, and cannot show that the company began overdrawn.
    if spent is None or opening is None or (opening < 0 and start not in balances(timeline)):
        return end, cash[end], "the first closing balance"
    return start, combined(opening, (cash[end], spent)), "opening cash, with the first period's funding"
