"""SECTOR: what each kind of business must also show."""

import math

from tieout_agents.checklist.check import Scope, Verdict, item, revenue_models, shown, through_formulas
from tieout_agents.checklist.found import Found
from tieout_agents.checklist.model import Model
from tieout_shared.workbook import Value

USES_MODELS = revenue_models("ai-native", "usage-based", traits=("ai-powered",))
INFERENCE = Scope(
    f"{USES_MODELS.words}; or with inference costs",
    lambda model: USES_MODELS.applies(model) or model.lines("inference"),
)


@item(
    "SECTOR_39",
    "Two sides",
    "Show GMV, take rate, and CAC and retention for both sides.",
    revenue_models("marketplace"),
)
def two_sides(model: Model) -> Verdict:
    """Pass: GMV, take rate, and CAC and retention for both sides have lines.

    Warn: GMV and take rate do.
    """
    topics = ("gmv", "take_rate", "supply_cac", "demand_cac", "supply_retention", "demand_retention")
    parts = [model.lines(topic) for topic in topics]
    return shown(all(parts), all(parts[:2]), *parts)


@item("SECTOR_40", "Inference", "Compute inference cost from usage, under COGS.", INFERENCE)
def inference(model: Model) -> Verdict:
    """Pass: A compute cost is computed from usage or volume.

    Warn: A compute line exists.
    """
    compute, usage = model.lines("compute"), model.lines("usage")
    if not compute:
        return shown(False, False, compute)
    driver = model.driving(usage, compute)
    driver = driver or model.driving(model.lines("volume"), compute) or driver
    return through_formulas(model, shown(driver, True, compute, driver))


@item(
    "SECTOR_41",
    "Hardware",
    "Show capex, unit cost, inventory and production milestones.",
    revenue_models("hardware", "hardware-subscription"),
)
def hardware(model: Model) -> Verdict:
    """Pass: Capex, unit cost, inventory and production milestones are shown.

    Warn: Two of those.
    """
    parts = [*map(model.lines, ("capex", "unit_cost", "inventory")), model.mentions("hardware_milestones")]
    return shown(all(parts), sum(map(bool, parts)) >= 2, *parts)


@item(
    "SECTOR_42",
    "Usage margin",
    "Drive COGS from usage, and keep fixed and metered fees apart.",
    revenue_models("usage-based"),
)
def usage_margin(model: Model) -> Verdict:
    """Pass: Usage feeds COGS, and fixed and metered fees have their own lines.

    Warn: Either.
    """
    usage, fees = model.linked(model.lines("usage"), "cogs"), [model.lines("fixed_fee"), model.lines("metered_fee")]
    return through_formulas(model, shown(usage and all(fees), usage or all(fees), usage, *fees))


@item("SECTOR_43", "Cohorts", "Show retention for at least three cohorts.", revenue_models("consumer-subscription"))
def cohorts(model: Model) -> Verdict:
    """Pass: Three lines are named as cohorts, or stand under such a heading.

    Warn: A retention or churn line does.
    """
    lines, retention = model.lines("cohorts"), model.lines("retention")
    lines = max(lines, model.under("cohorts"), key=lambda found: len(found.matches))
    if len(lines.matches) >= 3:
        return shown(True, True, lines, note=f"{len(lines.matches)} cohorts are shown.")
    return shown(False, retention, lines, retention, note="Fewer than three cohorts are shown." * bool(lines))


@item(
    "SECTOR_44",
    "Deferred revenue",
    "Roll deferred revenue forward: opening + billings − revenue.",
    revenue_models("annual-contracts", traits=("annual-contracts",)),
)
def deferred_revenue(model: Model) -> Verdict:
    """Pass: Opening + billings − revenue = closing, within 0.5%.

    Warn: A billings line exists.
    """
    deferred, billings = model.lines("deferred"), model.lines("billings")
    rolls = rolls_forward(deferred, billings, [model.workbook.value(cell) for cell in model.cells("revenue")])
    note = f"Deferred revenue {'rolls' if rolls else 'is not shown to roll'} forward."
    return shown(rolls, billings, deferred, billings, note=note)


def rolls_forward(deferred: Found, billings: Found, revenue: list[Value]) -> bool:
    earned = [value for value in revenue if isinstance(value, float)]
    return any(
        all(
            math.isclose(
                balance.values[n - 1] + billed.values[n] - earned[n], balance.values[n], rel_tol=0.005, abs_tol=1
            )
            for n in range(1, len(earned))
        )
        for balance in deferred.matches
        for billed in billings.matches
        if len(balance.values) == len(billed.values) == len(earned) > 1
    )
