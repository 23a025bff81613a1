"""Builds the company's position from checked inputs and what the founder stated."""

from datetime import date

from tieout_contracts.company import SAAS, Company
from tieout_contracts.inputs import Inputs
from tieout_contracts.position import Figure, PlanMonth, Position
from tieout_shared.finance.position.assumptions import assumptions
from tieout_shared.finance.position.cash import balances, opening_position, operating_flows, profit
from tieout_shared.finance.position.operations import operating_figures, recurring, span, window_of
from tieout_shared.finance.position.profile import inferred_revenue_model, inferred_stage
from tieout_shared.finance.projection import HORIZON
from tieout_shared.finance.timeline import (
    Amount,
    Monthly,
    Timeline,
    changes,
    combined,
    difference,
    mean,
    scaled,
    timeline_of,
    total,
)
from tieout_shared.layout import Layout
from tieout_shared.periods import by_the_month, month_name, month_number

BURN_MONTHS = 3


def position_of(inputs: Inputs, company: Company, layout: Layout, as_of: date) -> Position:
    timeline = timeline_of(inputs, as_of)
    flows = operating_flows(timeline)
    revenue_model = company.revenue_model or inferred_revenue_model(inputs, layout)
    facts = fact_figures(inputs, timeline.step)
    balance, funds, plan = funding(timeline, flows, company, facts)
    figures = {name: figure for name, figure in facts.items() if name not in ("opening_cash", "cash")}
    figures |= operating_figures(timeline, flows, revenue_model in SAAS) | funds
    figures |= current_flows(timeline, flows, balance)
    figures |= founder_figures(company, figures)
    usd_rate = company.usd_rate or (1 if inputs.currency == "USD" else None)
    stage = company.stage or inferred_stage(figures, inputs.currency, usd_rate)
    position = Position(
        company=company.model_copy(update={"name": company.name or inputs.company_name}),
        stage=stage,
        revenue_model=revenue_model,
        currency=inputs.currency,
        usd_rate=usd_rate,
        basis="plan" if timeline.last_actual is None else "actual",
        balance_month=month_name(balance),
        figures=figures,
        plan=plan,
        hires=company.hires or inputs.hires,
    )
    return position.model_copy(update={"assumptions": tuple(assumptions(position, timeline))})


def replanned(position: Position, inputs: Inputs, timeline: Timeline) -> Position:
    """With the cash, debt and plan of another timeline: all that the `plan` scenario rests on."""
    company, facts = position.company, fact_figures(inputs, timeline.step)
    balance, funds, plan = funding(timeline, operating_flows(timeline), company, facts)
    figures = position.figures | funds | founder_figures(company, funds)
    return position.model_copy(update={"balance_month": month_name(balance), "figures": figures, "plan": plan})


def funding(
    timeline: Timeline, flows: Monthly, company: Company, facts: dict[str, Figure]
) -> tuple[int, dict[str, Figure], tuple[PlanMonth, ...]]:
    """The balance month, the cash and debt then, and the plan from there."""
    balance, cash = cash_position(timeline, flows, company, facts.get("opening_cash"), facts.get("cash"))
    debt = debt_figures(timeline, balance)
    repays = "scheduled_debt" in debt and company.debt is None
    return balance, cash | debt, plan_after(balance, timeline, flows, repays)


def fact_figures(inputs: Inputs, step: int) -> dict[str, Figure]:
    figures = {
        name: Figure(value=fact.value, origin="cell", how=f"stated as “{fact.label}”", cells=(fact.cell,))
        for name, fact in inputs.facts.items()
    }
    for name, months, unit in (("annual_churn", 12, "year"), ("period_churn", step, "period of the model")):
        if rate := figures.pop(name, None):
            how = f"{rate.how}, taken as the rate for a {unit}"
            figures.setdefault("churn", Figure(value=by_the_month(rate.value, months), how=how, cells=rate.cells))
    return figures | ({"arpa": figures["price"]} if "price" in figures else {})


def cash_position(
    timeline: Timeline, flows: Monthly, company: Company, opening: Figure | None, current: Figure | None
) -> tuple[int, dict[str, Figure]]:
    """The balance month, and the model's cash then. `opening` and `current` are single numbers that it states."""
    month = month_number(company.cash_date) if company.cash_date else timeline.last_actual
    if month is None and (planned := opening_position(timeline, flows)):
        return planned[0], {"cash": planned[1].figure(planned[2])}
    start = timeline.first - 1
    if month is None:
        return start, {"cash": stated} if (stated := opening or current) else {}
    if amount := balances(timeline).get(month):
        return month, {"cash": amount.figure(f"at {month_name(month)}")}
    if current and month == timeline.last_actual:
        return month, {"cash": current}
    if opening and not company.cash_date and (spent := total(flows, range(timeline.first, month + 1))):
        funding = [amount for at, amount in timeline["financing"].items() if at <= month]
        parts = [Amount(opening.value, opening.cells), spent, *funding]
        rolled = combined(sum(part.value for part in parts), parts)
        return month, {"cash": rolled.figure(f"opening cash, with the flows to {month_name(month)}")}
    return month, {}


def debt_figures(timeline: Timeline, balance: int) -> dict[str, Figure]:
    """Debt that the model goes on to repay is left to its plan. Any other is taken off cash."""
    if not (amount := timeline["debt"].get(balance)):
        return {}
    name = "scheduled_debt" if max(timeline["debt"]) > balance else "debt"
    return {name: amount.figure(f"at {month_name(balance)}")}


def sales_of(timeline: Timeline) -> Monthly:
    return timeline["revenue"] or recurring(timeline)


def current_flows(timeline: Timeline, flows: Monthly, balance: int) -> dict[str, Figure]:
    """The last actual months, or the first planned ones."""
    planned = timeline.last_actual is None
    around = range(balance + 1, balance + BURN_MONTHS + 1) if planned else range(balance - BURN_MONTHS + 1, balance + 1)
    months, now = [month for month in around if month in flows], balance + planned
    sales, figures = sales_of(timeline), {}
    if burn := mean(scaled(flows, -1), months):
        figures["burn"] = burn.figure(f"monthly average without financing, {span(months)}")
    for name, line in (("revenue", sales), ("payroll", timeline["payroll"])):
        if amount := line.get(now):
            figures[name] = amount.figure(f"for {month_name(now)}")
    costs = difference(sales, profit(timeline)) or timeline["total_costs"] or timeline["opex"]
    for name, period in (("costs", months), ("window_costs", window_of(timeline))):
        if amount := mean(costs, period):
            figures[name] = amount.figure(f"monthly average, {span(period)}")
    if peak := max((*sales.values(), *costs.values()), default=None):
        figures["peak_flow"] = peak.figure("the most that is earned or spent in any month")
    return figures


def founder_figures(company: Company, found: dict[str, Figure]) -> dict[str, Figure]:
    """What the founder states is used. The model's own figure stays beside it, for the gate to compare."""
    figures = {}
    for name in ("cash", "burn", "debt", "foreign_cost_share"):
        if (value := getattr(company, name)) is not None:
            figures[name] = Figure(value=value, origin="founder", how="stated by the founder")
            figures |= {f"model_{name}": found[name]} if name in found else {}
    if "multi-currency" in company.traits and company.foreign_cost_share is None:
        figures["foreign_cost_share"] = Figure(value=0.5, origin="default", how="assumed")
    return figures


def plan_after(balance: int, timeline: Timeline, flows: Monthly, repays: bool) -> tuple[PlanMonth, ...]:
    sales, plan = sales_of(timeline), list[PlanMonth]()
    repaid = {month: amount.value for month, amount in changes(timeline["debt"]).items() if repays}
    for month in range(balance + 1, balance + HORIZON + 1):
        if month not in flows:
            break
        revenue = sales[month].value if month in sales else plan[-1].revenue if plan else 0
        plan.append(PlanMonth(revenue=revenue, cash_flow=flows[month].value + min(repaid.get(month, 0), 0)))
    return tuple(plan)
