"""UNIT: how revenue is built, and what a customer costs."""

from itertools import pairwise

from tieout_agents.checklist.check import FROM_SEED, Verdict, graded, item, revenue_models, shown, through_formulas
from tieout_agents.checklist.model import Model
from tieout_agents.checklist.stated import against_stated
from tieout_contracts.company import SAAS
from tieout_shared.display import percent

RECURRING = (*SAAS, "usage-based", "ai-native", "hardware-subscription", "consumer-subscription")


@item("UNIT_10", "Bottom-up revenue", "Compute revenue as customers or units times price.")
def bottom_up(model: Model) -> Verdict:
    volume, price = model.lines("volume"), model.lines("price")
    drivers, market = (
        [model.linked(found, "revenue") for found in (volume, price)],
        model.linked(model.lines("market_size"), "revenue"),
    )
    note = f"Revenue is computed from the market's size: {market}" if market else ""
    verdict = shown(
        all(drivers) and not market, volume or price, *(drivers if any(drivers) else (volume, price)), note=note
    )
    return through_formulas(model, verdict)


@item(
    "UNIT_11", "Churn", "Drive lost customers from a churn input of at least 0.4% a month.", revenue_models(*RECURRING)
)
def churn(model: Model) -> Verdict:
    lines = model.lines("churn")
    linked, rate = model.linked(lines, "revenue"), model.position.value("churn")
    rate = max(lines.rates, default=0) if rate is None else rate
    note = f"Churn is {percent(rate)}." if rate else ""
    return through_formulas(model, shown(linked and rate >= 0.004, lines, linked or lines, note=note))


@item("UNIT_12", "Pricing", "Make price an input that revenue refers to.")
def pricing(model: Model) -> Verdict:
    price = model.lines("price")
    linked = model.linked(price, "revenue")
    return through_formulas(model, shown(linked, price, linked or price))


@item("UNIT_13", "Expansion", "Model upsell as its own line in the MRR bridge.", revenue_models(*SAAS, "usage-based"))
def expansion(model: Model) -> Verdict:
    linked, nrr = model.linked(model.lines("expansion"), "revenue"), model.position.value("stated_nrr")
    note = f"Net retention is stated as {percent(nrr)}." if nrr else ""
    return shown(linked, nrr is None or nrr <= 1, linked, note=note)


@item("UNIT_14", "COGS", "List hosting, materials, processing and support under COGS, growing with volume.")
def cogs(model: Model) -> Verdict:
    sector, margin, timeline = model.lines("sector_cost"), model.position.value("gross_margin"), model.timeline
    years = [
        (sum(timeline["cogs"][m].value for m in months), sum(timeline["revenue"][m].value for m in months))
        for months in (range(start, start + 12) for start in range(timeline.first, timeline.last - 10, 12))
        if all(m in timeline["cogs"] and m in timeline["revenue"] for m in months)
    ]
    margins = [1 - cost / sales for cost, sales in years if sales > 0]
    gain = max((after - before for before, after in pairwise(margins)), default=0)
    if margin is None:
        return shown(False, False, sector, note="The model has no COGS or gross profit line.")
    note = f"Gross margin is {percent(margin)}, and gains at most {100 * max(gain, 0):.1f} points in a year."
    return shown(sector and gain <= 0.10 and margin < 0.95, margin < 0.95, sector, note=note)


@item("UNIT_15", "Loaded CAC", "Count all sales and marketing cost, salaries included, in CAC.")
def loaded_cac(model: Model) -> Verdict:
    cac = model.metrics["cac"]
    known = [value for value in (cac.stated, cac.value) if value is not None]
    share = cac.stated / cac.value if cac.stated and cac.value else 0
    return graded(share >= 0.9, share >= 0.6 or len(known) == 1, *against_stated(model, cac))


@item("UNIT_16", "Payback", "State payback as CAC / (ARPA × gross margin), and bring it within the band.")
def payback(model: Model) -> Verdict:
    metric = model.metrics["cac_payback"]
    sound = metric.stated is not None and not metric.discrepancy and metric.rating in ("strong", "acceptable")
    return graded(sound, metric.value is not None, *against_stated(model, metric))


@item("UNIT_17", "LTV/CAC", "State LTV/CAC on loaded CAC, and say whether churn is observed or assumed.", FROM_SEED)
def ltv_cac(model: Model) -> Verdict:
    metric, basis = model.metrics["ltv_cac"], model.company.ltv_cac_basis or model.mentions("basis")
    agrees = metric.value is not None and metric.stated is not None and not metric.discrepancy
    verdict = graded(agrees and basis, metric.value is not None, *against_stated(model, metric))
    return verdict._replace(needs_answer=agrees and not basis)


@item(
    "UNIT_18",
    "Sales capacity",
    "Drive bookings from reps, quota, ramp and attainment.",
    revenue_models("saas-sales-led", "annual-contracts"),
)
def sales_capacity(model: Model) -> Verdict:
    parts = [model.linked(model.lines(topic), "revenue") for topic in ("reps", "quota", "ramp")]
    attainment, spend = model.lines("attainment"), model.planned("sales_marketing")
    grows = len(spend) > 1 and spend[-1].value > spend[0].value
    prudent = attainment.rates and max(attainment.rates) <= 0.8
    note = f"Sales and marketing spend {'grows' if grows else 'is not shown to grow'}."
    return through_formulas(model, shown(all(parts) and prudent, grows or parts[0], *parts, attainment, note=note))


@item("UNIT_19", "Conversion", "Drive new customers from a funnel whose rates match what you have seen.")
def conversion(model: Model) -> Verdict:
    rates = model.lines("conversion")
    linked = model.linked(rates, "revenue")
    readings = [r for match in rates.matches for r in getattr(match, "readings", ()) if 0 < r.value <= 1]
    seen = [reading.value for reading in readings if reading.actual]
    ceiling, lowest = (
        1.25 * max(seen) if seen else 0.30,
        min((max(r) for m in rates.matches if (r := [v for v in m.values if 0 < v <= 1])), default=1),
    )
    note = (
        f"The narrowest step converts {percent(lowest)}; up to {percent(ceiling)} is credible." if rates.rates else ""
    )
    return through_formulas(model, shown(linked and lowest <= ceiling, lowest < 0.5, linked or rates, note=note))
