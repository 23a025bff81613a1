"""METRIC and BRIDGE: efficiency, and the case for the raise."""

from tieout_agents.checklist.check import FROM_SEED, Scope, Verdict, ask, graded, item, shown
from tieout_agents.checklist.items.structure import SUMMARY_SHEET
from tieout_agents.checklist.model import Model
from tieout_agents.checklist.search import first_number
from tieout_agents.checklist.stated import compared
from tieout_shared.display import months, percent
from tieout_shared.periods import month_number
from tieout_shared.workbook import Cell

KPIS = ("revenue", "burn", "runway", "gross_margin", "retention", "cac")
RAISING = Scope("when raising", lambda m: m.company.fundraise or "raise" in m.position.figures or m.lines("raising"))
RAISING_FROM_SEED = Scope("when raising, from seed on", lambda m: RAISING.applies(m) and FROM_SEED.applies(m))


@item("METRIC_33", "KPI view", "Show revenue, burn, runway, gross margin, retention and CAC on one sheet.")
def kpi_view(model: Model) -> Verdict:
    """Pass: One sheet has five of revenue, burn, runway, gross margin, retention and CAC.

    Warn: The workbook has three.
    """
    found = [model.lines(topic) for topic in KPIS]
    by_sheet: dict[str, dict[str, Cell]] = {}
    for lines in found:
        for match in lines.matches:
            cell, _ = first_number(match)
            by_sheet.setdefault(cell.sheet, {}).setdefault(lines.sought, cell)
    if not by_sheet:
        return shown(False, False, *found)
    sheet = max(by_sheet, key=lambda name: (len(by_sheet[name]), bool(SUMMARY_SHEET.search(name))))
    there, absent = by_sheet[sheet], [lines.sought for lines in found if not lines]
    elsewhere = [lines.sought for lines in found if lines and lines.sought not in there]
    groups = {f"On “{sheet}”": list(there), "On other sheets": elsewhere, "Not found": absent}
    evidence = " ".join(f"{where}: {', '.join(names)}." for where, names in groups.items() if names)
    return graded(len(there) >= 5, len(absent) <= 3, evidence, there.values())


@item("METRIC_34", "Burn multiple", "State burn over new ARR, and bring it under 2.5.", FROM_SEED)
def burn_multiple(model: Model) -> Verdict:
    """Pass: The stated multiple is within 10% of ours, which is strong or acceptable.

    Warn: Ours is at most 3, ungraded or unknown.
    """
    metric = model.metrics["burn_multiple"]
    _, agrees, evidence, cells = compared(model, metric)
    tolerable = metric.rating in ("ungraded", "not_computed", "strong") or (
        metric.value is not None and metric.value <= 3
    )
    return graded(agrees and metric.rating in ("strong", "acceptable"), tolerable, evidence, cells)


@item("METRIC_35", "Benchmarks", "Name the source that your growth and margins are benchmarked on.")
def benchmarks(model: Model) -> Verdict:
    """Pass: A source is named, and growth beyond $1M a year is at most 200% a year.

    Warn: Either.
    """
    named, sales, rate = model.mentions("benchmark"), model.timeline["revenue"], model.position.usd_rate or 0
    growths = [
        sales[month + 12].value / amount.value - 1
        for month, amount in sales.items()
        if month + 12 in sales and 12 * amount.value * rate > 1e6
    ]
    modest, sourced = max(growths, default=0) <= 2, named or model.company.benchmark_source
    note = f"Beyond $1M a year, growth peaks at {percent(max(growths))} a year." if growths else ""
    return shown(sourced and modest, sourced or modest, named, note=note)._replace(needs_answer=modest and not sourced)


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
    evidence = f"{model.money(after.amount)} closing {after.close} lasts {months(after.months_from_close)} from close, "
    evidence += f"against a target of {after.target_months}; milestones given: {milestones}."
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
    pre_money = (given and given.pre_money) or next((match.values[0] for match in valuation.matches), None)
    stated = (given and given.dilution) or next(iter(line.rates), None)
    if not (amount and pre_money and stated) or amount + pre_money <= 0:
        return ask("What are the round's size, pre-money valuation and dilution? Give them in the profile.")
    implied = amount / (amount + pre_money)
    evidence = f"Dilution is stated as {percent(stated)}; the raise over post-money is {percent(implied)}."
    return graded(abs(stated - implied) <= 0.01, False, evidence, line.cited + valuation.cited)
