"""CASH items for companies with an Israeli entity."""

from tieout_agents.checklist.check import Scope, Verdict, ask, item, shown, through_formulas
from tieout_agents.checklist.model import Model


def in_israel(model: Model) -> bool:
    place = (model.company.geography or "").casefold()
    return place == "il" or "israel" in place


ISRAEL = Scope("in Israel", in_israel)
ENTITIES = Scope("in Israel, or with several entities", lambda m: in_israel(m) or "multi-entity" in m.company.traits)
GRANTS = Scope("in Israel, or with grants", lambda m: in_israel(m) or m.company.grants or m.lines("grants"))


@item("CASH_29", "Entity cash", "Show cash for each entity, and the transfers between them.", ENTITIES)
def entity_cash(model: Model) -> Verdict:
    """Pass: Two entities' cash is shown and never negative, with transfers.

    Warn: None is negative, and total cash stays positive.
    """
    entities, transfers = model.lines("entity_cash"), model.lines("transfers")
    overdrawn = entities.where(lambda match: min(match.values) < 0)
    if overdrawn:
        return shown(False, False, overdrawn, note="One entity's cash falls below zero.")
    consolidated = min((amount.value for amount in model.planned("cash")), default=0) > 0
    note = f"Total cash {'stays' if consolidated else 'is not shown to stay'} positive."
    return shown(len(entities.matches) > 1 and transfers, consolidated, entities, transfers, note=note)


@item("CASH_30", "Statutory costs", "Itemise national insurance, pension, severance and the study fund.", ISRAEL)
def statutory_costs(model: Model) -> Verdict:
    """Pass: National insurance, pension, severance and the study fund each have a line.

    Warn: Any employer cost does.
    """
    parts = [model.lines(topic) for topic in ("national_insurance", "pension", "severance", "study_fund")]
    return shown(all(parts), any(parts) or model.lines("burden"), *parts)


@item("CASH_31", "Grants", "Carry approved grants and their royalties into the cash flow.", GRANTS)
def grants(model: Model) -> Verdict:
    """Pass: Grants feed cash, and so do royalties in Israel or where the profile has them.

    Warn: The profile lists no approved grant.
    """
    inflow, royalties = (model.linked(model.lines(topic), "cash") for topic in ("grants", "royalties"))
    if not model.workbook.has_formulas and inflow.sentence:
        return through_formulas(model, shown(False, True, inflow))
    if not model.company.grants and not inflow:
        return ask("No grant reaches cash. Are any approved or pending? List approved ones in the profile.")
    repayable = in_israel(model) or any(grant.royalty for grant in model.company.grants)
    flows = [inflow, royalties] if repayable else [inflow]
    return shown(all(flows), not model.company.grants, *flows)


@item("CASH_32", "VAT", "Model VAT at 18%, with its timing in the cash flow.", ISRAEL)
def vat(model: Model) -> Verdict:
    """Pass: An 18% rate exists, and VAT feeds cash.

    Warn: VAT is mentioned.
    """
    lines, mentioned = model.lines("vat"), model.mentions("vat")
    if not lines:
        return shown(False, mentioned, mentioned)
    linked, current = model.linked(lines, "cash"), 0.18 in lines.rates
    note = "" if current else "No VAT rate of 18% is stated."
    return through_formulas(model, shown(current and linked, True, linked, note=note))
