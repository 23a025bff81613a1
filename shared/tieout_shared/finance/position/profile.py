"""Infers the stage and revenue model that the founder did not give."""

import re

from tieout_contracts.company import RevenueModel, Stage
from tieout_contracts.inputs import Inputs
from tieout_contracts.position import Figure
from tieout_shared.layout import Layout
from tieout_shared.vocabulary.units import units_per_dollar

SIGNS: dict[RevenueModel, str] = {
    "marketplace": r"\b(gmv|take rate|gross (merchandise|order) value)\b",
    "hardware": r"\b(bill of materials|bom|units (produced|manufactured))\b",
    "saas-sales-led": r"\b(quota|account executives?)\b",
    "saas-plg": r"\b(mrr|arr|subscription (revenue|price|fee)s?|subscribers|saas|churn)\b",
    "retail": r"\b(stores?|average order value|aov|units sold)\b",
}
STAGE_CEILINGS: dict[Stage, tuple[float, float]] = {
    "pre-seed": (120e3, 750e3),
    "seed": (2e6, 5e6),
    "series-a": (10e6, 20e6),
    "series-b": (30e6, 60e6),
}
"""Yearly revenue and yearly costs, in US dollars."""


def inferred_revenue_model(inputs: Inputs, layout: Layout) -> RevenueModel:
    labels = (
        "\n".join({line.label for line in layout.lines} | {entry.label for entry in layout.entries})
        .casefold()
        .replace("_", " ")
    )
    recurring = bool({"mrr", "arr"} & inputs.series.keys())
    for model, sign in SIGNS.items():
        if re.search(sign, labels) and (recurring or model != "saas-sales-led"):
            return model
    return "saas-plg" if recurring else "other"


def inferred_stage(figures: dict[str, Figure], currency: str | None, usd_rate: float | None) -> Stage:
    """By what is earned now, or spent, whichever says more: a plan's first month earns little at any stage."""
    rate = usd_rate or 1 / ((units_per_dollar(currency) if currency else None) or 1)
    revenue, costs = (12 * rate * figures[name].value if name in figures else 0 for name in ("revenue", "costs"))
    fits = (stage for stage, (earns, spends) in STAGE_CEILINGS.items() if revenue < earns and costs < spends)
    stage: Stage = next(fits, "later")
    # Large amounts in an unknown currency may be small ones.
    return stage if stage == "pre-seed" or usd_rate or (currency and units_per_dollar(currency)) else "seed"
