"""CASH: costs and runway."""

import re
from collections.abc import Sequence
from itertools import pairwise

from tieout_agents.checklist.check import Verdict, ask, graded, item, revenue_models, shown, through_formulas
from tieout_agents.checklist.model import Model
from tieout_shared.display import months, percent
from tieout_shared.finance.runway import lasting

EUROPE = re.compile(
    r"europe|\beu\b|germany|france|spain|italy|netherlands|sweden|austria|belgium|portugal|poland", re.I
)
HOLDS_WORKING_CAPITAL = ("hardware", "hardware-subscription", "retail", "marketplace", "transactional-fintech")


@item("CASH_20", "Hiring plan", "List each role with its start date and salary, and sum payroll from that list.")
def hiring_plan(model: Model) -> Verdict:
    roles, payroll = model.lines("roles"), model.lines("payroll")
    linked = model.linked(roles, "cash")
    listed = len({match.label for match in linked.matches}) >= 3
    if len(hires := model.position.hires) >= 3:
        evidence = f"{len(hires)} roles have a start date and a salary."
        return graded(True, True, evidence, (cell for hire in hires for cell in hire.cells))
    return through_formulas(model, shown(listed, payroll or roles, linked or roles, payroll))


@item("CASH_21", "Employer burden", "Add employer taxes and benefits on top of salaries.")
def employer_burden(model: Model) -> Verdict:
    burden, place = model.lines("burden"), model.company.geography or ""
    least = 0.19 if "israel" in place.casefold() else 0.30 if EUROPE.search(place) else 0.25
    parts = {match.label: rate for match in burden.matches if 0 < (rate := max(match.values)) < 1}
    rate = (
        model.position.value("burden")
        or sum(parts.values())
        or max((h.burden for h in model.position.hires), default=0)
    )
    note = f"The burden is {percent(rate)}; {percent(least)} is expected." if rate else ""
    return shown(rate >= least, burden or rate, burden, note=note)


@item(
    "CASH_22",
    "Working capital",
    "Carry receivables, payables and inventory into the cash flow.",
    revenue_models(*HOLDS_WORKING_CAPITAL, "annual-contracts", traits=("annual-contracts",)),
)
def working_capital(model: Model) -> Verdict:
    lines, terms = model.lines("working_capital"), model.mentions("payment_terms")
    linked = model.linked(lines, "cash")
    return through_formulas(model, shown(linked, lines or terms, linked or lines, terms))


@item("CASH_23", "Runway arithmetic", "State runway with a formula on cash and burn.")
def runway_arithmetic(model: Model) -> Verdict:
    stated, runway = model.position.value("stated_runway"), model.runway
    ours = [runway.static_months, *(case.months for case in runway.scenarios if case.name == "plan")]
    if stated is None or not runway.scenarios:
        has_cash = "cash" in model.position.figures
        evidence = f"The model states no runway that can be checked, and has {'a' if has_cash else 'no'} cash line."
        return graded(False, has_cash, evidence, model.position.cells("cash"))
    gap = min(abs(lasting(value) - min(stated, lasting(None))) for value in ours)
    cells = model.position.cells("stated_runway", "cash", "burn")
    evidence = f"{cells[0]} states {months(stated)}; cash over burn gives {months(ours[0])}"
    return graded(gap <= 1, gap <= 3, evidence + (f", and the plan {months(ours[1])}." if ours[1:] else "."), cells)


@item("CASH_24", "Runway length", "Cut burn or raise, so that cash lasts two years (18 months at pre-seed).")
def runway_length(model: Model) -> Verdict:
    runway, wanted = model.runway, 18 if model.position.stage == "pre-seed" else 24
    if not runway.scenarios:
        return ask("Runway needs cash and burn. Give --cash, --cash-date and --burn.")
    raised = runway.post_raise if runway.post_raise and not runway.post_raise.funding_gap else None
    length = raised.months if raised else runway.planning_months
    funding = "with the raise" if raised else "with no new funding"
    evidence = f"From {model.position.balance_month}, cash lasts {months(length)} {funding}; {wanted} are expected."
    return graded(lasting(length) >= wanted, lasting(length) >= 12, evidence, model.position.cells("cash", "burn"))


@item("CASH_25", "Cash-out date", "Show the month in which cash runs out.")
def cash_out_date(model: Model) -> Verdict:
    stated, cash = model.mentions("cash_out"), model.planned("cash")
    if stated or not cash:
        return shown(stated, model.runway.scenarios, stated)
    lowest = min(cash, key=lambda amount: amount.value)
    evidence = f"Forecast cash is lowest at {lowest.cells[0]}: {model.money(lowest.value)}."
    return graded(lowest.value >= 0, True, evidence, lowest.cells)


def multiple(model: Model, series: str) -> float | None:
    values = [amount.value for amount in model.planned(series) if amount.value > 0]
    return values[-1] / values[0] if len(values) > 1 else None


def jumps(values: Sequence[float]) -> bool:
    return any(before and abs(after) >= 1.1 * abs(before) for before, after in pairwise(values))


@item("CASH_26", "Step costs", "Let payroll, rent and tools step up as the team and revenue grow.")
def step_costs(model: Model) -> Verdict:
    growth, costs = multiple(model, "revenue"), [model.lines(topic) for topic in ("payroll", "other_cost")]
    if growth is not None and growth < 2:
        return graded(
            True,
            True,
            f"Revenue ends at {growth:.1f} times its start, so no step is needed.",
            model.cells("revenue")[-1:],
        )
    stepping = sum(any(jumps(match.values) for match in found.matches) for found in costs)
    return shown(
        stepping == 2,
        stepping,
        *costs,
        note=f"Of payroll and other costs, {('neither steps', 'one steps', 'both step')[stepping]} up.",
    )


@item("CASH_27", "Opex scaling", "Grow operating costs with the business that they support.")
def opex_scaling(model: Model) -> Verdict:
    revenue, opex = multiple(model, "revenue"), multiple(model, "opex")
    if revenue is None or opex is None:
        return graded(False, False, "A forecast of both revenue and total operating expenses was not found.")
    evidence = f"Over the forecast revenue grows {revenue:,.1f} times and operating costs {opex:,.1f} times."
    return graded(
        opex >= revenue**0.4, opex >= revenue**0.2, evidence, model.cells("revenue")[-1:] + model.cells("opex")[-1:]
    )


@item(
    "CASH_28",
    "FX",
    "Make the exchange rate an input, and show a 10% shock.",
    revenue_models(traits=("multi-currency",)),
)
def exchange_rate(model: Model) -> Verdict:
    rate, shock = model.lines("fx_rate"), model.lines("fx_shock")
    severe = any(abs(value) >= 0.1 for match in shock.matches for value in match.values)
    return through_formulas(model, shown(model.linked(rate, "cash") and severe, rate, rate, shock))
