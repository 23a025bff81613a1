"""UNIT: how revenue is built, and what a customer costs."""

import re
from itertools import pairwise

from tieout_agents.checklist.check import FROM_SEED, Verdict, graded, item, revenue_models, shown, through_formulas
from tieout_agents.checklist.found import is_rate
from tieout_agents.checklist.model import Model
from tieout_agents.checklist.stated import GOOD, compared
from tieout_contracts.company import SAAS
from tieout_shared.display import percent
from tieout_shared.layout import Line

RECURRING = (*SAAS, "usage-based", "ai-native", "hardware-subscription", "consumer-subscription")
YEARLY = re.compile(r"annual|year|jähr|anual|annuel|p\.a\.", re.I)


@item("UNIT_10", "Bottom-up revenue", "Compute revenue as customers or units times price.")
def bottom_up(model: Model) -> Verdict:
    """Pass: A volume line and a price line feed revenue, and no market size does.

    Warn: Either line exists.
    """
    market = model.linked(model.lines("market_size"), "revenue")
    drivers = [model.revenue_driver(topic) for topic in ("volume", "price")]
    if market:
        exists = model.lines("volume") or model.lines("price")
        return shown(False, exists, market, note="Revenue is computed from the market's size.")
    return through_formulas(model, shown(all(drivers), any(found.sentence for found in drivers), *drivers))


@item(
    "UNIT_11", "Churn", "Drive lost customers from a churn input of at least 0.4% a month.", revenue_models(*RECURRING)
)
def churn(model: Model) -> Verdict:
    """Pass: A churn line feeds revenue, at 0.4% a month or more.

    Warn: A churn line exists.
    """
    lines = model.lines("churn")
    linked = model.linked(lines, "revenue")
    typed = (linked or lines).where(is_rate)
    rate = model.position.value("churn")
    if rate is None and typed:
        match = typed.matches[0]
        rate = 1 - (1 - max(match.values)) ** (1 / 12) if YEARLY.search(match.label) else max(match.values)
    credible = (rate or 0) >= 0.004
    doubt = "" if credible else "; under 0.4% is hard to believe"
    note = f"Churn averages {percent(rate)} a month{doubt}." if rate else ""
    cited = typed if linked and typed else linked
    return through_formulas(model, shown(linked and credible, lines, cited, note=note))


@item("UNIT_12", "Pricing", "Make price an input that revenue refers to.")
def pricing(model: Model) -> Verdict:
    """Pass: A price line feeds revenue.

    Warn: A price or ARPA line exists.
    """
    price = model.revenue_driver("price")
    return through_formulas(model, shown(price, price.sentence, price))


@item("UNIT_13", "Expansion", "Model upsell as its own line in the MRR bridge.", revenue_models(*SAAS, "usage-based"))
def expansion(model: Model) -> Verdict:
    """Pass: An expansion line feeds revenue.

    Warn: No net retention above 100% is stated.
    """
    lines, nrr = model.lines("expansion"), model.position.value("stated_nrr")
    linked, note = model.linked(lines, "revenue"), f"Net retention is stated as {percent(nrr)}." if nrr else ""
    if lines and not model.workbook.has_formulas:
        return through_formulas(model, shown(False, True, lines, note=note))
    return shown(linked, nrr is None or nrr <= 1, linked, note=note)


@item("UNIT_14", "COGS", "List hosting, materials, processing and support under COGS, growing with volume.")
def cogs(model: Model) -> Verdict:
    """Pass: A line such as hosting or materials exists, and gross margin is under 95% and gains at most 10 points a
    year.

    Warn: Gross margin is under 95%.
    """
    sector, margin, timeline = model.lines("sector_cost"), model.position.value("gross_margin"), model.timeline
    costs = model.monthly("cogs")
    years = [
        (sum(costs[m].value for m in months), sum(timeline["revenue"][m].value for m in months))
        for months in (range(start, start + 12) for start in range(timeline.first, timeline.last - 10, 12))
        if all(m in costs and m in timeline["revenue"] for m in months)
    ]
    margins = [1 - cost / sales for cost, sales in years if sales > 0]
    before, after = max(pairwise(margins), key=lambda pair: pair[1] - pair[0], default=(0, 0))
    leaps = after - before > 0.10
    if margin is None:
        return shown(False, False, sector, note="The model has no COGS or gross profit line.")
    note = f"Gross margin is {percent(margin)}{', too high to cover real costs' * (margin >= 0.95)}."
    note += f" It leaps from {percent(before)} in one year to {percent(after)} in the next." * leaps
    return shown(sector and not leaps and margin < 0.95, margin < 0.95, sector, note=note)


@item("UNIT_15", "Loaded CAC", "State CAC as all sales and marketing cost, salaries included, over new customers.")
def loaded_cac(model: Model) -> Verdict:
    """Pass: Stated CAC is at least 90% of ours.

    Warn: 60%; or only one of the two is known; or the stated one is a loose match.
    """
    cac = model.metrics["cac"]
    stated, _, evidence, cells = compared(model, cac)
    if not (stated and cac.value):
        return graded(False, stated or cac.value is not None, evidence, cells)
    share = stated.value / cac.value
    return graded(share >= 0.9, share >= 0.6 or not stated.exact, evidence, cells)


@item("UNIT_16", "Payback", "State payback as CAC / (ARPA × gross margin), and shorten it if it is weak.")
def payback(model: Model) -> Verdict:
    """Pass: Stated payback is within 10% of ours, which is strong or acceptable.

    Warn: It is stated, or can be computed.
    """
    metric = model.metrics["cac_payback"]
    stated, agrees, evidence, cells = compared(model, metric)
    return graded(agrees and metric.rating in GOOD, stated or metric.value is not None, evidence, cells)


@item("UNIT_17", "LTV/CAC", "State LTV/CAC on loaded CAC, and say whether churn is observed or assumed.", FROM_SEED)
def ltv_cac(model: Model) -> Verdict:
    """Pass: The stated ratio is within 10% of ours, and is said to be observed or assumed.

    Warn: It is stated, or can be computed.
    """
    metric, basis = model.metrics["ltv_cac"], model.company.ltv_cac_basis or model.mentions("basis")
    stated, agrees, evidence, cells = compared(model, metric)
    evidence += " Is its churn observed or assumed?" * (agrees and not basis)
    verdict = graded(agrees and basis, stated or metric.value is not None, evidence, cells)
    return verdict._replace(needs_answer=agrees and not basis)


@item(
    "UNIT_18",
    "Sales capacity",
    "Drive bookings from reps, quota, ramp and attainment.",
    revenue_models("saas-sales-led", "annual-contracts"),
)
def sales_capacity(model: Model) -> Verdict:
    """Pass: Reps, quota and ramp feed revenue, with attainment at most 80%.

    Warn: Reps feed revenue, or sales spend grows.
    """
    parts = [model.linked(model.lines(topic), "revenue") for topic in ("reps", "quota", "ramp")]
    attainment, spend = model.lines("attainment"), model.planned("sales_marketing")
    grows = len(spend) > 1 and spend[-1].value > spend[0].value
    prudent = attainment.rates and max(attainment.rates) <= 0.8
    note = "" if parts[0] else f"Sales and marketing spend {'grows' if grows else 'is not shown to grow'}."
    attainment = attainment.where(lambda _: prudent, ", and at most 80% is prudent")
    return through_formulas(model, shown(all(parts) and attainment, grows or parts[0], *parts, attainment, note=note))


@item("UNIT_19", "Conversion", "Drive new customers from a funnel whose rates match what you have seen.")
def conversion(model: Model) -> Verdict:
    """Pass: Conversion rates feed revenue, and the narrowest is at most 1.25 times its best actual rate (30% with no
    actuals).

    Warn: The narrowest is under 50%.
    """
    rates = model.lines("conversion")
    linked = model.linked(rates, "revenue")
    steps = [match for match in (linked or rates).matches if 0 < max(match.values) <= 1]
    if not steps:
        return shown(False, False, rates.where(lambda _: False, ", which is not a rate"))
    step = min(steps, key=lambda match: max(match.values))
    seen = [reading.value for reading in step.readings if reading.actual] if isinstance(step, Line) else []
    best, ceiling = max(step.values), 1.25 * max(seen) if any(seen) else 0.30
    note = f"The narrowest step converts {percent(best)} at its best; up to {percent(ceiling)} is credible."
    cited = model.linked(rates.where(lambda match: match is step), "revenue")
    return through_formulas(model, shown(linked and best <= ceiling, best < 0.5, cited, note=note))
