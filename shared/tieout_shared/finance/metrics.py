"""Grades each metric against the bands for the company's stage and revenue model."""

from typing import Any, Literal

from tieout_contracts.analyses import Metric, Rating
from tieout_contracts.company import SAAS
from tieout_contracts.position import Position
from tieout_shared import datafiles
from tieout_shared.finance.formulas import FORMULAS, Computed, compute

Limits = tuple[float, float, float]

METRICS: dict[str, tuple[str, Literal["money", "ratio", "months", "percent"]]] = {
    "cac": ("CAC", "money"),
    "ltv": ("LTV", "money"),
    "ltv_cac": ("LTV/CAC", "ratio"),
    "cac_payback": ("CAC payback", "months"),
    "burn_multiple": ("Burn multiple", "ratio"),
    "magic_number": ("Magic number", "ratio"),
    "gross_margin": ("Gross margin", "percent"),
    "nrr": ("Net revenue retention", "percent"),
    "grr": ("Gross revenue retention", "percent"),
    "rule_of_40": ("Rule of 40", "percent"),
    "arr_per_fte": ("ARR per FTE", "money"),
}
NEEDS = {
    "sales_marketing": "sales and marketing spend",
    "new_customers": "new customers",
    "arpa": "revenue per customer",
    "gross_margin": "gross margin",
    "ltv": "LTV",
    "cac": "CAC",
    "arr": "ARR",
    **dict.fromkeys(("period_burn", "arr_gained"), "three months of both burn and recurring revenue"),
    **dict.fromkeys(
        ("quarter_revenue_gain", "prior_quarter_sales_marketing"), "two quarters of revenue and sales spend"
    ),
    **dict.fromkeys(
        ("cohort_mrr", "cohort_expansion", "cohort_contraction", "cohort_lost"), "MRR and what is lost of it"
    ),
    **dict.fromkeys(("yearly_growth", "year_burn", "year_revenue"), "over a year of revenue and burn"),
}
"""What a formula lacks, in a founder's words."""
SAAS_ONLY = {"magic_number", "nrr", "grr", "rule_of_40", "arr_per_fte"}
GRADED_AT_PRE_SEED = {"gross_margin", "burn_multiple", "cac_payback", "ltv_cac"}
LOWER_IS_BETTER = {"cac_payback", "burn_multiple"}
TOLERANCE = 0.10


def assess(position: Position) -> dict[str, Metric]:
    computed = compute(position)
    return {name: metric(name, computed.get(name), position) for name in METRICS}


def metric(name: str, computed: Computed | None, position: Position) -> Metric:
    value, stated = computed.value if computed else None, position.value(f"stated_{name}")
    limits = limits_for(name, position)
    rating, note = exception(name, value, position) or (rate(name, value, limits), None)
    return Metric(
        name=name,
        title=METRICS[name][0],
        unit=METRICS[name][1],
        value=None if rating == "not_applicable" else value,
        rating=rating,
        basis=position.basis,
        how=computed.how if computed else FORMULAS[name][0].how,
        cells=position.cells(*computed.figures) if computed else (),
        limits=limits,
        stated=stated,
        discrepancy=value is not None and stated is not None and abs(stated - value) > TOLERANCE * abs(value),
        note=note,
    )


def rate(name: str, value: float | None, limits: Limits | None) -> Rating:
    if value is None or limits is None:
        return "ungraded"
    sign = -1 if name in LOWER_IS_BETTER else 1
    ratings: tuple[Rating, ...] = ("strong", "acceptable", "warning")
    return next((r for r, limit in zip(ratings, limits, strict=True) if sign * (value - limit) >= -1e-9), "fail")


def exception(name: str, value: float | None, position: Position) -> tuple[Rating, str] | None:
    """Why a metric is not simply rated against its limits."""
    arr = position.in_usd("arr")
    if name in SAAS_ONLY and position.revenue_model not in SAAS:
        return "not_applicable", "Applies to SaaS only."
    if name == "rule_of_40" and arr is not None and arr < 1e6:
        return "not_applicable", "Applies from $1M ARR."
    if name == "burn_multiple" and value is not None and arr is not None and arr < 500_000:
        return "ungraded", "Not graded below $500K ARR."
    if value is None:
        return uncomputed(name, position)
    if position.stage == "pre-seed" and name not in GRADED_AT_PRE_SEED:
        return "ungraded", "Not graded at pre-seed."
    if name == "ltv_cac" and (position.basis == "plan" or position.figures["churn"].origin == "cell"):
        return "contextual", "Churn is assumed, not observed."
    if name == "rule_of_40" and (arr is None or arr < 5e6 or position.figures["yearly_growth"].value > 2):
        return "contextual", "Graded from $5M ARR, and up to 200% growth."
    if name == "gross_margin" and not limits_for(name, position):
        return "contextual", "No band suits this revenue model."
    return None


def uncomputed(name: str, position: Position) -> tuple[Rating, str]:
    if name == "burn_multiple" and (gain := position.value("arr_gained")) is not None and gain <= 0:
        burning = (position.value("period_burn") or 0) > 0
        return ("fail", "Burning cash with no ARR gained.") if burning else ("strong", "No cash is burnt.")
    if f"stated_{name}" in position.figures:
        return "ungraded", "The stated value cannot be checked from the model."
    known = {*position.figures, *compute(position)}
    absent = dict.fromkeys(NEEDS.get(need, need) for need in FORMULAS[name][0].needs if need not in known)
    return "not_computed", f"Needs {', '.join(absent)}." if absent else "Its denominator is not above zero."


def limits_for(name: str, position: Position) -> Limits | None:
    bands: dict[str, Any] = datafiles.load(__package__, "bands.toml").get(name, {})
    stage = position.stage if position.stage in ("pre-seed", "seed") else "series-a"
    limits = bands.get(stage) or bands.get("any")
    if name == "cac_payback":
        arpa = position.in_usd("arpa")
        tiers = sorted((tier for tier in bands if tier != "unknown"), key=float)
        limits = bands["unknown" if arpa is None else next(tier for tier in tiers if 12 * arpa < float(tier))]
    elif name == "gross_margin" and position.revenue_model not in (*SAAS, "ai-native"):
        limits = bands.get(position.revenue_model)
    elif name == "gross_margin" and (position.revenue_model == "ai-native" or "ai-powered" in position.company.traits):
        limits = [round(limit - (0.10 if stage == "series-a" else 0.05), 4) for limit in limits or ()]
    elif name == "arr_per_fte" and limits:
        limits = [limit / position.usd_rate for limit in limits] if position.usd_rate else None
    return (limits[0], limits[1], limits[2]) if limits else None
