"""What a position takes for granted, in sentences for the report."""

from collections.abc import Iterator

from tieout_contracts.position import Position
from tieout_shared.display import money
from tieout_shared.finance.projection import HORIZON
from tieout_shared.finance.timeline import Timeline
from tieout_shared.periods import month_name, month_number


def assumptions(position: Position, timeline: Timeline) -> Iterator[str]:
    company, figures = position.company, position.figures
    if not company.stage:
        yield f"The stage was inferred as {position.stage}; set it with --stage."
    if not company.revenue_model:
        yield f"The business was taken for {position.revenue_model}; set it with --revenue-model."
    if position.basis == "plan":
        yield "No period is marked as actual, so every metric describes the plan, not what was achieved."
    if timeline.undated:
        yield f"The model has no dates; its first month is taken as {month_name(timeline.first)}."
    if position.plan and not (timeline["cash"] or timeline["cash_flow"]):
        yield "The model has no cash line, so its profit stands in for cash flow."
    if "scheduled_debt" in figures and company.debt is None:
        yield "The model repays its debt, so the plan pays for that and cash is not reduced by it."
    if 0 < len(position.plan) < HORIZON:
        yield f"The plan ends after {len(position.plan)} months; its last month is repeated."
    if "gross_margin" not in figures:
        yield "Gross margin is not known; the runway takes it as 100%."
    if position.basis == "actual" and "growth" not in figures:
        yield "Growth is not known; the runway takes it as zero."
    if "multi-currency" in company.traits and company.foreign_cost_share is None:
        yield "Half of the costs are taken to be foreign."
    if position.usd_rate is None:
        yield "Thresholds in dollars are skipped; give --usd-rate to apply them."
    if position.stage in ("series-b", "later"):
        yield "Stages past series A are graded on series A's bands."
    yield from uncounted_funding(position, timeline)


def uncounted_funding(position: Position, timeline: Timeline) -> Iterator[str]:
    """The opening cash of a plan already holds its first period's funding."""
    closed = month_number(position.balance_month) + (timeline.steps.get("cash", 0) if position.basis == "plan" else 0)
    rounds = {month: flow.value for month, flow in timeline["financing"].items() if month > closed and flow.value > 0}
    if rounds:
        amount, first = money(sum(rounds.values()), position.currency), month_name(min(rounds))
        yield f"The plan takes in {amount} of funding from {first} on, which the runway does not count."
