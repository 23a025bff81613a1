"""Infers the stage and revenue model that the founder did not give."""

import re

from tieout_contracts.company import RevenueModel, Stage
from tieout_contracts.inputs import Inputs
from tieout_shared.layout import Layout

SIGNS: dict[RevenueModel, str] = {
    "marketplace": r"\b(gmv|take rate|gross (merchandise|order) value)\b",
    "hardware": r"\b(bill of materials|bom|units (produced|manufactured))\b",
    "saas-sales-led": r"\b(quota|account executives?)\b",
    "saas-plg": r"\b(mrr|arr|subscriptions?|saas|churn)\b",
    "retail": r"\b(stores?|average order value|aov|units sold)\b",
}
STAGE_CEILINGS: dict[Stage, float] = {"pre-seed": 120e3, "seed": 2e6, "series-a": 10e6, "series-b": 30e6}
"""By yearly revenue in US dollars."""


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


def inferred_stage(yearly_revenue_usd: float | None) -> Stage:
    """With no amount in dollars to go by, seed: the middle of what we grade."""
    if yearly_revenue_usd is None:
        return "seed"
    return next((stage for stage, ceiling in STAGE_CEILINGS.items() if yearly_revenue_usd < ceiling), "later")
