"""The eleven metrics, computed from a position. Grading is in `metrics`."""

from collections.abc import Callable
from typing import NamedTuple

from tieout_contracts.position import Position

MAX_LIFETIME_MONTHS = 60


class Formula(NamedTuple):
    how: str
    needs: tuple[str, ...]
    compute: Callable[..., float]


class Computed(NamedTuple):
    value: float
    how: str
    figures: tuple[str, ...]


def lifetime(churn: float) -> float:
    return min(1 / churn, MAX_LIFETIME_MONTHS) if churn else MAX_LIFETIME_MONTHS


def over(amount: float, base: float) -> float:
    """A ratio to a base that is not positive means nothing."""
    return amount / max(base, 0)


# For each metric, the first formula whose figures are known is used.
FORMULAS: dict[str, tuple[Formula, ...]] = {
    "cac": (Formula("sales and marketing / new customers", ("sales_marketing", "new_customers"), over),),
    "ltv": (
        Formula(
            "ARPA × gross margin × lifetime (1 / churn, at most 60 months)",
            ("arpa", "gross_margin", "churn"),
            lambda arpa, margin, churn: arpa * margin * lifetime(churn),
        ),
    ),
    "ltv_cac": (Formula("LTV / CAC", ("ltv", "cac"), over),),
    "cac_payback": (
        Formula(
            "CAC / (ARPA × gross margin)",
            ("cac", "arpa", "gross_margin"),
            lambda cac, arpa, margin: over(cac, arpa * margin),
        ),
    ),
    "burn_multiple": (
        Formula("burn / ARR gained", ("period_burn", "arr_gained"), lambda burn, gain: over(max(burn, 0), gain)),
        Formula(
            "burn / (12 × MRR × growth)",
            ("burn", "mrr", "growth"),
            lambda burn, mrr, growth: over(max(burn, 0), 12 * mrr * growth),
        ),
    ),
    "magic_number": (
        Formula(
            "4 × the quarter's revenue gain / the prior quarter's sales and marketing",
            ("quarter_revenue_gain", "prior_quarter_sales_marketing"),
            lambda gain, spend: over(4 * gain, spend),
        ),
        Formula(
            "12 × MRR × growth / sales and marketing",
            ("mrr", "growth", "sales_marketing"),
            lambda mrr, growth, spend: over(12 * mrr * growth, spend),
        ),
    ),
    "gross_margin": (Formula("1 − COGS / revenue", ("gross_margin",), float),),
    "nrr": (
        Formula(
            "(opening MRR + expansion − contraction − lost) / opening MRR, over a year",
            ("cohort_mrr", "cohort_expansion", "cohort_contraction", "cohort_lost"),
            lambda opening, up, down, lost: over(opening + up - down - lost, opening),
        ),
    ),
    "grr": (
        Formula(
            "(opening MRR − contraction − lost) / opening MRR, over a year",
            ("cohort_mrr", "cohort_contraction", "cohort_lost"),
            lambda opening, down, lost: over(opening - down - lost, opening),
        ),
    ),
    "rule_of_40": (
        Formula(
            "yearly growth + free-cash-flow margin",
            ("yearly_growth", "year_burn", "year_revenue"),
            lambda growth, burn, revenue: growth - over(burn, revenue),
        ),
    ),
    "arr_per_fte": (Formula("ARR / headcount", ("arr", "headcount"), over),),
}


def compute(position: Position) -> dict[str, Computed]:
    known = {name: Computed(figure.value, figure.how, (name,)) for name, figure in position.figures.items()}
    results = {}
    for name, formulas in FORMULAS.items():
        if formula := next((f for f in formulas if all(need in known for need in f.needs)), None):
            try:
                value = formula.compute(*(known[need].value for need in formula.needs))
            except ZeroDivisionError:
                continue
            figures = tuple(dict.fromkeys(figure for need in formula.needs for figure in known[need].figures))
            results[name] = known[name] = Computed(value, formula.how, figures)
    return results
