"""OVERALL: the first impression, and the view by market."""

from tieout_agents.checklist.check import Verdict, graded, item, revenue_models, shown
from tieout_agents.checklist.model import Model
from tieout_shared.display import plural


@item("OVERALL_45", "Quick audit", "Fix navigation, integrity and the KPI view: an investor checks those first.")
def quick_audit(model: Model) -> Verdict:
    """Pass: Navigation, integrity and the KPI view pass.

    Warn: None of them fails.
    """
    parts = [model.items[name] for name in ("STRUCT_02", "STRUCT_08", "METRIC_33")]
    statuses = {part.status for part in parts} - {"not_applicable"}
    evidence = "; ".join(f"{part.title}: {part.status.replace('_', ' ')}" for part in parts) + "."
    return graded(statuses == {"pass"}, "fail" not in statuses, evidence)


@item(
    "OVERALL_46",
    "Country metrics",
    "Show CAC, payback and net retention for each market.",
    revenue_models(traits=("multi-market",)),
)
def country_metrics(model: Model) -> Verdict:
    """Pass: Two markets each have CAC, payback and retention.

    Warn: Any line names a region.
    """
    regions = model.numbers.hits("regions")
    cac, payback, retention = (
        {regions[label] for label in model.numbers.hits(topic) if label in regions}
        for topic in ("cac", "payback", "retention")
    )
    complete, lines = len(cac & payback & retention), model.lines("regions")
    note = f"CAC, payback and retention are all shown for {plural(complete, 'market')}."
    return shown(complete >= 2, lines, lines, note=note)
