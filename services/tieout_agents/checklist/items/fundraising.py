"""BRIDGE: the case for the raise."""

from tieout_agents.checklist.check import FROM_SEED, Scope, Verdict, ask, graded, item
from tieout_agents.checklist.model import Model
from tieout_shared.display import month, months, percent
from tieout_shared.periods import month_number

RAISING = Scope("when raising", lambda m: m.company.fundraise or "raise" in m.position.figures or m.lines("raising"))
RAISING_FROM_SEED = Scope("when raising, from seed on", lambda m: RAISING.applies(m) and FROM_SEED.applies(m))


@item("BRIDGE_36", "Raise logic", "Size the round to reach named milestones with two years of runway.", RAISING)
def raise_logic(model: Model) -> Verdict:
    """Pass: The profile's raise has milestones and meets its target runway.

    Warn: Otherwise.
    """
    fundraise, after = model.company.fundraise, model.runway.post_raise
    if not fundraise or not after:
        return ask(
            "The model mentions a raise. Give its amount, close and milestones in the profile, and cash and burn."
        )
    milestones = len(fundraise.milestones) + len(model.company.milestones)
    evidence = (
        f"{model.money(after.amount)} closing in {month(after.close)} lasts {months(after.months_from_close)} from "
        f"close, against a target of {after.target_months}; milestones given: {milestones}."
    )
    gap = f" Cash runs out first, leaving a gap of {model.money(after.funding_gap)}." if after.funding_gap else ""
    return graded(after.target_met and milestones, True, evidence + gap, model.position.cells("cash"))


@item("BRIDGE_37", "Milestones", "Set two dated, numeric targets that the forecast reaches.")
def milestones(model: Model) -> Verdict:
    """Pass: The forecast reaches two of the profile's dated targets.

    Warn: Otherwise.
    """
    if not (targets := model.company.milestones):
        return ask("Which two dated, numeric targets will the plan reach? List them in the profile.")
    planned = [(target, model.timeline[target.series].get(month_number(target.by))) for target in targets]
    reached = [amount for target, amount in planned if amount and amount.value >= target.target]
    evidence = f"The forecast reaches {len(reached)} of the {len(targets)} targets in the profile."
    return graded(len(reached) >= 2, True, evidence, (cell for _, amount in planned if amount for cell in amount.cells))


@item("BRIDGE_38", "Dilution", "State dilution as the raise over the post-money valuation.", RAISING_FROM_SEED)
def dilution(model: Model) -> Verdict:
    """Pass: Stated dilution is within a point of raise / post-money.

    Warn: It, the raise or the valuation is not stated.
    """
    given, line, valuation = model.company.fundraise, model.lines("dilution"), model.lines("pre_money")
    amount = given.amount if given else model.position.value("raise")
    pre_money = (given and given.pre_money) or next(filter(None, valuation.values), None)
    stated = (given and given.dilution) or next(iter(line.rates), None)
    if not (amount and pre_money) or amount + pre_money <= 0:
        return ask("What are the round's size, pre-money valuation and dilution? Give them in the profile.")
    implied = amount / (amount + pre_money)
    if not stated:
        return ask(f"The raise over post-money is {percent(implied)}. Give the dilution you state in the profile.")
    evidence = f"Dilution is stated as {percent(stated)}; the raise over post-money is {percent(implied)}."
    return graded(round(abs(stated - implied), 6) <= 0.01, False, evidence, line.cited + valuation.cited)
