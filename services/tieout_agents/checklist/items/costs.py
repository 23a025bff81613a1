"""CASH items on what the company pays, and when."""

import re
from itertools import pairwise

from tieout_agents.checklist.check import Verdict, graded, item, revenue_models, shown, through_formulas
from tieout_agents.checklist.found import Found, Labelled, is_rate, numbers, quoted
from tieout_agents.checklist.items.israel import in_israel
from tieout_agents.checklist.model import Model
from tieout_shared.display import percent, plural
from tieout_shared.periods import month_number
from tieout_shared.workbook import Cell

EUROPE = re.compile(
    r"europe|germany|deutschland|france|spain|italy|netherlands|sweden|austria|belgium|portugal|poland|finland|norway"
    r"|denmark|ireland|greece|czech|estonia|^(eu|de|fr|es|it|nl|se|at|be|pt|pl|fi|no|dk|ie|gr|cz|ee)$",
    re.I,
)
WHOLE_BURDEN = re.compile(r"total|burden", re.I)
HOLDS_WORKING_CAPITAL = ("hardware", "hardware-subscription", "retail", "marketplace", "transactional-fintech")


@item("CASH_20", "Hiring plan", "List each role with its start date and salary, and sum payroll from that list.")
def hiring_plan(model: Model) -> Verdict:
    """Pass: Roles with a start date and a salary explain 80% of payroll. Where that cannot be worked out, there are
    three such roles, or three lines feed costs that name roles or stand under a heading for headcount.

    Warn: A payroll or headcount line exists, or roles do, other than a bare share of revenue.
    """
    hires, share, note = model.position.hires, payroll_explained(model), ""
    if hires:
        note = f"A start date and a salary are given for {plural(len(hires), 'role')}"
        note += "." if share is None else f", which explains {percent(min(share, 1))} of payroll."
        if len(hires) >= 3 if share is None else share >= 0.8:
            return graded(True, True, note, (cell for hire in hires for cell in hire.cells))
    named, payroll = model.lines("roles"), model.lines("payroll")
    roles = Found(named.sought, list(dict.fromkeys(named.matches + model.under("team").matches)))
    selling = set(model.linked(roles, "revenue").matches)
    roles = roles.where(lambda match: match not in selling, ", which is sales capacity, not pay")
    linked = model.linked(roles, "cash")
    if (listed := len({match.label for match in linked.matches})) >= 3 and share is None:
        return shown(True, True, linked, note=f"{listed} lines for roles or teams feed the forecast's costs.")
    if not roles and (by_revenue := model.linked(model.lines("payroll_share"), "cash")):
        return shown(False, False, by_revenue, note="Payroll is a share of revenue, with no roles behind it.")
    note = note or "Fewer than three roles feed the forecast's costs." * bool(linked)
    # One label alone may mean something else: CFO is also cash from operations.
    found = [payroll] if hires else [payroll, linked]
    return through_formulas(model, shown(False, payroll or hires or linked or roles.matches[1:], *found, note=note))


def payroll_explained(model: Model) -> float | None:
    """Over the plan's first year, before pay rises blur it."""
    hires, payroll = model.position.hires, model.timeline["payroll"]
    year = [month for month in range(model.first_planned, model.first_planned + 12) if month in payroll]
    burden, paid = model.position.value("burden") or 0, sum(payroll[month].value for month in year)
    listed = sum(
        hire.count * hire.annual_salary / 12 * (1 + (hire.burden or burden))
        for hire in hires
        for month in year
        if month >= month_number(hire.start)
    )
    return listed / paid if hires and paid > 0 else None


@item("CASH_21", "Employer burden", "Add employer taxes and benefits on top of salaries.")
def employer_burden(model: Model) -> Verdict:
    """Pass: The rate is at least 25% (Europe 30%, Israel 19%).

    Warn: Any rate, or a line for it.
    """
    burden, place, position = model.lines("burden"), model.company.geography or "", model.position
    least = 0.19 if in_israel(model) else 0.30 if EUROPE.search(place) else 0.25
    rated = burden.where(is_rate)
    rated = model.linked(rated, "cash") or rated
    # Another sheet's rates are a copy, or another country's.
    sheet = rated.cited[0].sheet if rated else None
    parts = {match.label: max(match.values) for match in rated.matches if match.cells[0].sheet == sheet}
    itemised = max(parts.values()) if any(map(WHOLE_BURDEN.search, parts)) else sum(parts.values())
    rate = max(position.value("burden") or 0, itemised) or max((hire.burden for hire in position.hires), default=0)
    if not rate:
        return shown(False, burden, burden, note="No rate on salaries is stated." if burden else "")
    evidence = f"Employer taxes and benefits add {percent(rate)} to salaries; at least {percent(least)} is expected."
    return graded(round(rate, 6) >= least, True, evidence, (*position.cells("burden"), *rated.cited))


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


def multiple(model: Model, series: str) -> float | None:
    """The last year over the first, since a first month's trickle of revenue would make any multiple vast."""
    values = [amount.value for amount in model.planned(series) if amount.value > 0]
    span = 12 if len(values) >= 24 else 1
    return sum(values[-span:]) / sum(values[:span]) if len(values) > 1 else None


def first_step(line: Labelled) -> tuple[Cell, float] | None:
    rises = ((cell, abs(after / before) - 1) for (_, before), (cell, after) in pairwise(numbers(line)) if before)
    return next(((cell, rise) for cell, rise in rises if round(rise, 6) >= 0.1), None)


@item("CASH_26", "Step costs", "Let payroll, rent and tools step up as the team and revenue grow.")
def step_costs(model: Model) -> Verdict:
    """Pass: Revenue less than doubles, or payroll and another cost each rise 10% in some period.

    Warn: One of them does.
    """
    growth = multiple(model, "revenue")
    if growth is not None and growth < 2:
        evidence = f"Revenue ends at {growth:.1f} times its start, so no step is needed."
        return graded(True, True, evidence, model.cells("revenue")[-1:])
    costs = [model.lines(topic).where(first_step, ", and never steps up") for topic in ("payroll", "other_cost")]
    steps = [(line, *step) for found in costs for line in found.matches[:1] if (step := first_step(line))]
    note = " ".join(f"{quoted(line)} steps up {percent(rise)} at {cell}." for line, cell, rise in steps)
    verdict = shown(all(costs), any(costs), *(found for found in costs if not found), note=note)
    return verdict._replace(cells=(*(str(cell) for _, cell, _ in steps), *verdict.cells))


@item("CASH_27", "Opex scaling", "Grow operating costs with the business that they support.")
def opex_scaling(model: Model) -> Verdict:
    """Pass: Revenue less than doubles, or the opex multiple is at least the revenue multiple to the power 0.4. From 24
    months on, a multiple is the last year over the first.

    Warn: To the power 0.2.
    """
    revenue, opex = multiple(model, "revenue"), multiple(model, "opex")
    if revenue is None or opex is None:
        return graded(False, False, f"No forecast of {'operating costs' if revenue else 'revenue'} was found.")
    evidence = f"Over the forecast revenue ends at {revenue:,.1f} times its start, and operating costs at {opex:,.1f}"
    keeps_up = revenue < 2 or opex >= revenue**0.4
    evidence += "." if keeps_up else f"; about {revenue**0.4:,.1f} is expected."
    cells = (cell for series in ("revenue", "opex") for cell in model.planned(series)[-1].cells)
    return graded(keeps_up, opex >= revenue**0.2, evidence, cells)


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
    rate, shock = model.lines("fx_rate"), model.lines("fx_shock").where(is_severe, ", a move of under 10%")
    linked = model.linked(rate, "cash")
    return through_formulas(model, shown(linked and shock, rate, linked, shock))


def is_severe(shock: Labelled) -> bool:
    """It may be written as a change, 0.1, or as a factor, 0.9 or 1.1."""
    return any(round(abs(value - 1 if value > 0.5 else value), 6) >= 0.1 for value in shock.values)
