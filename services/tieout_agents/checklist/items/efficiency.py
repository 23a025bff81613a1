"""METRIC: what the model shows of its own efficiency."""

from tieout_agents.checklist.check import FROM_SEED, Verdict, graded, item, shown
from tieout_agents.checklist.found import first_number
from tieout_agents.checklist.items.structure import SUMMARY_SHEET
from tieout_agents.checklist.model import Model
from tieout_agents.checklist.stated import GOOD, compared
from tieout_shared.display import percent
from tieout_shared.workbook import Cell

KPIS = ("revenue", "burn", "runway", "gross_margin", "retention", "cac")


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
    return graded(agrees and metric.rating in GOOD, tolerable, evidence, cells)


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
    modest, given = max(growths, default=0) <= 2, model.company.benchmark_source
    notes = [f"The profile names the source “{given}”."] if given else []
    if growths:
        limit = "" if modest else "; up to 200% is credible"
        notes.append(f"Beyond $1M a year, growth peaks at {percent(max(growths))} a year{limit}.")
    sourced = given or named
    verdict = shown(sourced and modest, sourced or modest, *([] if given else [named]), note=" ".join(notes))
    return verdict._replace(needs_answer=modest and not sourced)
