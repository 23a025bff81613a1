"""A review as its templates need it. Another audit's page can embed one by including `review_body.html.j2`."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from tieout.reports.charts import CashAxes, place_on_bands
from tieout.reports.impacts import impact_words
from tieout.reports.traces import Traces, where
from tieout_contracts.analyses import Item, Scenario
from tieout_contracts.audits.review import Report
from tieout_contracts.corrections import Override
from tieout_contracts.findings import Finding
from tieout_shared.corrections import written
from tieout_shared.display import words
from tieout_shared.finance.runway import follows_plan
from tieout_shared.ranges import cells_of
from tieout_shared.review_gates import by_priority

SECTIONS = {
    "STRUCT": "Structure",
    "UNIT": "Revenue",
    "CASH": "Costs and runway",
    "METRIC": "Efficiency",
    "BRIDGE": "Fundraising",
    "SECTOR": "Sector",
    "OVERALL": "Overall",
}
MAIN_SERIES = (
    *("revenue", "cogs", "opex", "net_income", "cash", "financing", "mrr"),
    *("customers", "new_customers", "lost_customers", "sales_marketing", "headcount"),
)
FIXES, MOST_DRIVERS, MOST_FINDINGS = 5, 10, 200
UNAUDITED = "Not checked: no formula could be read from this file."


class ReviewView:
    def __init__(self, report: Report) -> None:
        self.report, self.currency = report, report.inputs.currency
        self.traces = Traces(report)
        series = report.inputs.series
        self.series = {name: series[name] for name in (*MAIN_SERIES, *series) if name in series and series[name].points}
        self.items = report.checklist.items if report.checklist else ()
        self.scenarios = report.runway.scenarios if report.runway else ()
        metrics = report.unit_economics.metrics if report.unit_economics else ()
        self.metrics = [
            m for m in metrics if m.value is not None or m.stated is not None or m.rating in ("fail", "strong")
        ]
        self.unevaluated = [metric for metric in metrics if metric not in self.metrics]
        self.drivers = report.sensitivity.drivers[:MOST_DRIVERS] if report.sensitivity else ()
        self.effects = [effect for driver in self.drivers for effect in (driver.down, driver.up)]
        self.fixes = by_priority(self.items)[:FIXES]
        self.counts = Counter(item.status for item in self.items)
        self.blocking = [finding for finding in report.findings if finding.blocks]
        self.unaudited = UNAUDITED if report.values_only else ""

    place_on_bands = staticmethod(place_on_bands)
    where = staticmethod(where)
    cells_of = staticmethod(cells_of)

    @cached_property
    def remarks(self) -> list[str]:
        """What each step of the review says about its own work."""
        report = self.report
        parts = (report.inputs, report.checklist, report.unit_economics, report.runway, report.coaching)
        recalculated = ["The file held no saved results, so its formulas were computed here."]
        notes = [note for part in parts if part for note in part.notes] + recalculated * report.inputs.recalculated
        return list(dict.fromkeys(notes))

    @property
    def notes(self) -> list[str]:
        position, stress = self.report.position, self.report.sensitivity
        unstressed = [stress.note] if stress and stress.note and not stress.drivers else []
        return [*(position.assumptions if position else ()), *self.remarks, *unstressed]

    @cached_property
    def sections(self) -> dict[str, list[Item]]:
        sections: dict[str, list[Item]] = {}
        for item in self.items:
            prefix = item.id.partition("_")[0]
            sections.setdefault(SECTIONS.get(prefix, prefix), []).append(item)
        return sections

    @cached_property
    def findings(self) -> tuple[list[Finding], list[Finding], int]:
        """Errors and warnings, remarks, and the number left to report.json."""
        ranked = sorted(self.report.findings, key=lambda finding: finding.severity == "info")
        shown = ranked[:MOST_FINDINGS]
        remarks = [finding for finding in shown if finding.severity == "info"]
        return shown[: len(shown) - len(remarks)], remarks, len(ranked) - len(shown)

    @cached_property
    def cases(self) -> list[Scenario]:
        """Where the base is the plan, it is shown once."""
        repeated = self.report.position is not None and follows_plan(self.report.position)
        return [case for case in self.scenarios if not (repeated and case.name == "plan")]

    @cached_property
    def axes(self) -> CashAxes | None:
        position = self.report.position
        return CashAxes.around([case.cash for case in self.cases], position) if position and self.cases else None

    @cached_property
    def swing(self) -> float:
        """The largest change that a driver makes to the lowest cash."""
        lowest = (self.report.sensitivity and self.report.sensitivity.lowest_cash) or 0
        return max((abs(effect.lowest_cash - lowest) for effect in self.effects), default=0) or 1

    @cached_property
    def commentary(self) -> list[tuple[str, Sequence[str]]]:
        coaching = self.report.coaching
        assert coaching, "a review that passed gate 2"
        parts = {"Strengths": coaching.strengths, "Investors will ask": coaching.investor_questions}
        parts |= {"The best fix": (coaching.best_fix,), "Data gaps": coaching.data_gaps}
        return [(heading, lines) for heading, lines in parts.items() if lines]

    @property
    def failure(self) -> str:
        """Why a model fails whatever its score, and what its worst error costs."""
        worst = self.blocking[0]
        cause = f"an error at {where(worst.cells, 1)} reaches {' and '.join(worst.reaches)}"
        return f"The model does not pass, whatever its score: {cause}. {self.impact(worst)}".strip()

    @property
    def authorship(self) -> str:
        if self.report.coaching and self.report.coaching.author == "claude":
            return "Written by Claude from this report's results. Code checked that each number in it is one of them."
        return "Written by code from this report's results."

    @cached_property
    def changes(self) -> list[tuple[str, str, str]]:
        """What each correction changed, from what, and to what."""
        changes = self.report.corrections.changes if self.report.corrections else ()
        return [
            (
                subject(c.path),
                written(c.old),
                "left out" if c.new is None else "confirmed" if c.new == c.old else written(c.new),
            )
            for c in changes
        ]

    @cached_property
    def overrides(self) -> list[tuple[Override, str]]:
        """Each override, with the doubt that it set aside."""
        doubts = {(issue.code, issue.field): issue.message for issue in self.report.gate.issues if issue.overridden}
        overrides = self.report.corrections.overrides if self.report.corrections else ()
        return [(given, doubts.get((given.code, given.field), "It had no effect on this run.")) for given in overrides]

    def impact(self, finding: Finding) -> str:
        return f"Once fixed: {impact_words(finding.impact, self.currency)}." if finding.impact else ""


def subject(path: str) -> str:
    match path.split(".", 2):
        case ["series", name, period]:
            return f"{words(name)} for {period}, stated"
        case ["facts", name, _] | ["company", name]:
            return f"{words(name)}, stated"
        case [_, name]:
            return f"{words(name)}, read from"
    return words(path)
