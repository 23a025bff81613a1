"""CASH: costs and runway."""

import re
from itertools import pairwise

from tieout_agents.checklist.check import Verdict, ask, graded, item, revenue_models, shown, through_formulas
from tieout_agents.checklist.items.israel import in_israel
from tieout_agents.checklist.model import Model
from tieout_agents.checklist.search import Labelled
from tieout_agents.checklist.stated import statement
from tieout_shared.display import month, months, percent
from tieout_shared.finance.runway import lasting

EUROPE = re.compile(
    r"europe|\beu\b|germany|france|spain|italy|netherlands|sweden|austria|belgium|portugal|poland", re.I
)
WHOLE_BURDEN = re.compile(r"total|burden", re.I)
HOLDS_WORKING_CAPITAL = ("hardware", "hardware-subscription", "retail", "marketplace", "transactional-fintech")


@item("CASH_20", "Hiring plan", "List each role with its start date and salary, and sum payroll from that list.")
def hiring_plan(model: Model) -> Verdict:
    """Pass: Three roles have a start date and a salary, or three lines for named roles feed costs.

    Warn: A payroll, headcount or role line exists, other than a bare share of revenue.
    """
    if len(hires := model.position.hires) >= 3:
        evidence = f"{len(hires)} roles have a start date and a salary."
        return graded(True, True, evidence, (cell for hire in hires for cell in hire.cells))
    roles, payroll = model.lines("roles"), model.lines("payroll")
    selling = set(model.linked(roles, "revenue").matches)
    linked = model.linked(roles, "cash").where(lambda match: match not in selling, ", which is capacity, not pay")
    if (listed := len({match.label for match in linked.matches})) >= 3:
        return shown(True, True, linked, note=f"{listed} lines for named roles feed the forecast's costs.")
    if not roles and (share := model.linked(model.lines("payroll_share"), "cash")):
        return shown(False, False, share, note="Payroll is a share of revenue, with no roles behind it.")
    return through_formulas(model, shown(False, payroll or roles, payroll, linked))


@item("CASH_21", "Employer burden", "Add employer taxes and benefits on top of salaries.")
def employer_burden(model: Model) -> Verdict:
    """Pass: The rate is at least 25% (Europe 30%, Israel 19%).

    Warn: Any rate, or a line for it.
    """
    burden, place, position = model.lines("burden"), model.company.geography or "", model.position
    least = 0.19 if in_israel(model) else 0.30 if EUROPE.search(place) else 0.25
    rated = burden.where(lambda match: 0 < max(match.values) < 1)
    rated = model.linked(rated, "cash") or rated
    # Another sheet's rates are a copy, or another country's.
    sheet = rated.cited[0].sheet if rated else None
    parts = {match.label: max(match.values) for match in rated.matches if match.cells[0].sheet == sheet}
    itemised = max(parts.values()) if any(map(WHOLE_BURDEN.search, parts)) else sum(parts.values())
    rate = max(position.value("burden") or 0, itemised) or max((hire.burden for hire in position.hires), default=0)
    if not rate:
        return shown(False, burden, burden, note="No rate on salaries is stated." if burden else "")
    evidence = f"Employer taxes and benefits add {percent(rate)} to salaries; at least {percent(least)} is expected."
    return graded(rate >= least, True, evidence, (*position.cells("burden"), *rated.cited))


@item(
    "CASH_22",
    "Working capital",
    "Carry receivables, payables and inventory into the cash flow.",
    revenue_models(*HOLDS_WORKING_CAPITAL, "annual-contracts", traits=("annual-contracts",)),
)
def working_capital(model: Model) -> Verdict:
    """Pass: Receivables, payables or inventory feed cash.

    Warn: Such a line, or payment terms, exist.
    """
    lines, terms = model.lines("working_capital"), model.mentions("payment_terms")
    linked = model.linked(lines, "cash")
    return through_formulas(model, shown(linked, lines or terms, linked if lines or not terms else terms))


@item("CASH_23", "Runway arithmetic", "State runway with a formula on cash and burn.")
def runway_arithmetic(model: Model) -> Verdict:
    """Pass: Stated runway is within a month of static or plan runway.

    Warn: Within three; or a loose match; or cash is known and nothing can be compared.
    """
    stated, runway, cells = statement(model, "runway"), model.runway, model.position.cells("cash", "burn")
    if not runway.scenarios:
        has_cash = "cash" in model.position.figures
        lead = f"Runway is stated at {stated.cell}" if stated else "No runway is stated"
        evidence = f"{lead}, and no {'burn' if has_cash else 'cash balance'} was found to compute it from."
        return graded(False, has_cash, evidence, cells)
    ours = [runway.static_months, *(case.months for case in runway.scenarios if case.name == "plan")]
    computed = f"cash over burn gives {months(ours[0])}" + (f", and the plan {months(ours[1])}." if ours[1:] else ".")
    if not stated:
        return graded(False, True, f"No runway is stated; {computed}", cells)
    gap = min(abs(lasting(value) - min(stated.value, lasting(None))) for value in ours)
    evidence = f"{stated.lead} {months(stated.value)}; {computed}"
    return graded(gap <= 1 and stated.value >= 0, gap <= 3 or not stated.exact, evidence, (stated.cell, *cells))


@item("CASH_24", "Runway length", "Cut burn or raise, so that cash lasts two years (18 months at pre-seed).")
def runway_length(model: Model) -> Verdict:
    """Pass: Cash lasts 24 months (18 at pre-seed), with the profile's raise if it closes in time.

    Warn: 12 months, or cash or burn is unknown.
    """
    runway, wanted = model.runway, 18 if model.position.stage == "pre-seed" else 24
    if not runway.scenarios:
        return ask("Runway needs cash and burn. Give --cash, --cash-date and --burn.")
    raised = runway.post_raise if runway.post_raise and not runway.post_raise.funding_gap else None
    length = raised.months if raised else runway.planning_months
    funding = "with the raise" if raised else "with no new funding"
    evidence = f"From {month(model.position.balance_month)}, cash lasts {months(length)} {funding}; "
    evidence += f"{wanted} are expected."
    if (
        lasting(length) < wanted
        and not model.company.fundraise
        and any(a.value > 0 for a in model.planned("financing"))
    ):
        evidence += " The plan's own funding is not counted: give the round as “fundraise” in the profile."
    return graded(lasting(length) >= wanted, lasting(length) >= 12, evidence, model.position.cells("cash", "burn"))


@item("CASH_25", "Cash-out date", "Show the month in which cash runs out.")
def cash_out_date(model: Model) -> Verdict:
    """Pass: The date is stated, or forecast cash never falls below zero.

    Warn: It can be computed.
    """
    stated, cash = model.mentions("cash_out"), model.planned("cash")
    if stated or not cash:
        return shown(stated, model.runway.scenarios, stated)
    lowest = min(cash, key=lambda amount: amount.value)
    low = f"{model.money(lowest.value)} at {lowest.cells[0]}"
    if not (short := next((amount for amount in cash if amount.value < 0), None)):
        return graded(True, True, f"Forecast cash never falls below zero; its low is {low}.", lowest.cells)
    evidence = f"Forecast cash falls below zero at {short.cells[0]}, and no cash-out date is stated. Its low is {low}."
    return graded(False, True, evidence, short.cells + lowest.cells)


def multiple(model: Model, series: str) -> float | None:
    """The last year over the first, since a first month's trickle of revenue would make any multiple vast."""
    values = [amount.value for amount in model.planned(series) if amount.value > 0]
    span = 12 if len(values) >= 24 else 1
    return sum(values[-span:]) / sum(values[:span]) if len(values) > 1 else None


def steps_up(line: Labelled) -> bool:
    return any(before and abs(after) >= 1.1 * abs(before) for before, after in pairwise(line.values))


@item("CASH_26", "Step costs", "Let payroll, rent and tools step up as the team and revenue grow.")
def step_costs(model: Model) -> Verdict:
    """Pass: Revenue less than doubles, or payroll and another cost each rise 10% in some period.

    Warn: One of them does.
    """
    growth = multiple(model, "revenue")
    if growth is not None and growth < 2:
        evidence = f"Revenue ends at {growth:.1f} times its start, so no step is needed."
        return graded(True, True, evidence, model.cells("revenue")[-1:])
    costs = [model.lines(topic).where(steps_up, ", and never steps up") for topic in ("payroll", "other_cost")]
    note = "Payroll and another cost each step up by 10% or more." if all(costs) else ""
    return shown(all(costs), any(costs), *costs, note=note)


@item("CASH_27", "Opex scaling", "Grow operating costs with the business that they support.")
def opex_scaling(model: Model) -> Verdict:
    """Pass: The opex multiple is at least the revenue multiple to the power 0.4. From 24 months on, a multiple is the
    last year over the first.

    Warn: To the power 0.2.
    """
    revenue, opex = multiple(model, "revenue"), multiple(model, "opex")
    if revenue is None or opex is None:
        return graded(False, False, f"No forecast of {'operating costs' if revenue else 'revenue'} was found.")
    evidence = f"Over the forecast revenue grows {revenue:,.1f} times and operating costs {opex:,.1f} times"
    evidence += "." if opex >= revenue**0.4 else f"; about {revenue**0.4:,.1f} times is expected."
    cells = (cell for series in ("revenue", "opex") for cell in model.planned(series)[-1].cells)
    return graded(opex >= revenue**0.4, opex >= revenue**0.2, evidence, cells)


@item(
    "CASH_28",
    "FX",
    "Make the exchange rate an input, and show a 10% shock.",
    revenue_models(traits=("multi-currency",)),
)
def exchange_rate(model: Model) -> Verdict:
    """Pass: An exchange rate feeds cash, and a shock of 10% is shown.

    Warn: A rate exists.
    """
    rate, shock = model.lines("fx_rate"), model.lines("fx_shock")
    severe = any(abs(value) >= 0.1 for match in shock.matches for value in match.values)
    return through_formulas(model, shown(model.linked(rate, "cash") and severe, rate, rate, shock))
