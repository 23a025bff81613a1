"""CASH items on how long cash lasts."""

from tieout_agents.checklist.check import Verdict, ask, graded, item, shown
from tieout_agents.checklist.model import Model
from tieout_agents.checklist.stated import statement
from tieout_shared.display import month, months
from tieout_shared.finance.runway import lasting, planning_case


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
    # A runway that never ends agrees with any that is beyond the horizon.
    gap = min(max(lasting(None) - stated.value, 0) if value is None else abs(value - stated.value) for value in ours)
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
    """Pass: The date is stated, or cash never falls below zero.

    Warn: It can be computed.
    """
    stated, cash = model.mentions("cash_out"), model.planned("cash")
    if stated:
        return shown(True, True, stated)
    if not cash:
        if not model.runway.scenarios:
            return graded(False, False, "No cash-out date is stated, and computing one needs cash and burn.")
        empty = planning_case(model.runway.scenarios).cash_out_month
        ours = f"runs out in {month(empty)}" if empty else "does not run out"
        evidence = f"The model has no cash forecast or cash-out date; by our projection, cash {ours}."
        return graded(not empty, True, evidence, model.position.cells("cash", "burn"))
    lowest = min(cash, key=lambda amount: amount.value)
    low = f"{model.money(lowest.value)} at {lowest.cells[0]}"
    if not (short := next((amount for amount in cash if amount.value < 0), None)):
        return graded(True, True, f"Forecast cash never falls below zero; its low is {low}.", lowest.cells)
    evidence = f"Forecast cash falls below zero at {short.cells[0]}, and no cash-out date is stated. Its low is {low}."
    return graded(False, True, evidence, short.cells + lowest.cells)
