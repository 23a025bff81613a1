"""Cash, burn and the plan's flows, kept apart from money raised."""

from tieout_shared.finance.timeline import Amount, Monthly, Timeline, changes, combined, difference, scaled

UNEXPLAINED_MONTHS = 3
"""Cash that rises by more than this many months of costs, beyond the period's profit, was raised."""


def gross_profit(timeline: Timeline) -> Monthly:
    return difference(timeline["revenue"], timeline["cogs"]) or timeline["gross_profit"]


def profit(timeline: Timeline) -> Monthly:
    return timeline["net_income"] or difference(gross_profit(timeline) or timeline["revenue"], timeline["opex"])


def balances(timeline: Timeline) -> Monthly:
    """An opening balance is the close of the month before."""
    return {month - 1: amount for month, amount in timeline["opening_cash"].items()} | timeline["cash"]


def operating_flows(timeline: Timeline) -> Monthly:
    """The change in cash where the model has it, and otherwise profit or the stated burn."""
    earned = scaled(timeline["burn"], -1) | profit(timeline)
    moved = changes(balances(timeline))
    if timeline["financing"]:
        return earned | moved | difference(moved, timeline["financing"])
    return earned | {
        m: flow for m, flow in moved.items() if m not in earned or not raised(timeline, m, flow, earned[m])
    }


def raised(timeline: Timeline, month: int, moved: Amount, earned: Amount) -> bool:
    revenue = timeline["revenue"].get(month)
    costs = abs((revenue.value if revenue else 0) - earned.value)
    return moved.value > 0 and (moved.value - earned.value) * timeline.step > UNEXPLAINED_MONTHS * costs


def opening_position(timeline: Timeline, flows: Monthly) -> tuple[int, Amount] | None:
    """For a model with no actuals: the first closing balance less that period's flows, so day-one funding counts."""
    if not timeline["cash"]:
        return next(iter(balances(timeline).items()), None)
    end = min(timeline["cash"])
    closing, months = timeline["cash"][end], range(end - timeline.step + 1, end + 1)
    if any(month not in flows for month in months):
        return end, closing
    parts = [flows[month] for month in months]
    opening = closing.value - sum(part.value for part in parts)
    return end - timeline.step, combined(round(opening, 6), (closing, *parts))
