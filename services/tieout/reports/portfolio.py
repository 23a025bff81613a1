"""Several reviews side by side, one row for each company."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from tieout.reports.rendering import render, tone
from tieout_contracts.analyses import Metric
from tieout_contracts.audits.review import Report
from tieout_contracts.base import Reply
from tieout_shared.finance.metrics import METRICS
from tieout_shared.review_gates import by_priority

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
COLUMNS = (
    *("company", "file", "outcome", "stage", "revenue_model", "basis", "currency", "score_pct", "overall"),
    *("cash", "burn", "runway_months", "runway_risk", *METRICS, "blocking_errors", "corrections", "next_step"),
)


@dataclass(frozen=True)
class Holding:
    file: str
    folder: str
    reply: Reply
    report: Report | None

    @property
    def name(self) -> str:
        return self.report.title if self.report else self.file

    @property
    def verdict(self) -> str:
        """The band, unless a formula error fails a model that scores well."""
        checklist = self.report.checklist if self.report else None
        if not checklist:
            return self.reply.outcome
        failed_anyway = self.reply.outcome == "failed" and tone(checklist.overall) == "good"
        return "formula_error" if failed_anyway else checklist.overall

    @property
    def page(self) -> str | None:
        return f"{self.folder}/{'report' if self.report.checklist else 'review'}.html" if self.report else None

    @property
    def metrics(self) -> dict[str, Metric]:
        economics = self.report.unit_economics if self.report else None
        return {metric.name: metric for metric in (economics.metrics if economics else ()) if metric.value is not None}

    @property
    def errors(self) -> str:
        """How many reach revenue or cash. Blank where none was found because no formula was read."""
        if not (self.report and self.report.checklist):
            return ""
        count = self.row["blocking_errors"]
        return "" if not count and self.report.values_only else str(count)

    @property
    def next_step(self) -> str:
        if not self.report:
            return self.reply.error or ""
        if not self.report.checklist:
            return next(issue.message for issue in self.report.gate.issues if issue.stops)
        return next((item.fix or item.title for item in by_priority(self.report.checklist.items)), "")

    @cached_property
    def row(self) -> dict[str, str | float | None]:
        """A figure that is not known is left out. A runway that outlasts the projection is “60+”."""
        row: dict[str, str | float | None] = {"company": self.name, "file": self.file, "outcome": self.reply.outcome}
        row["next_step"] = self.next_step
        if (report := self.report) and (position := report.position) and report.checklist and (runway := report.runway):
            row |= position.model_dump(include={"stage", "revenue_model", "basis", "currency"})
            row |= report.checklist.model_dump(include={"score_pct", "overall"})
            row |= {name: position.value(name) for name in ("cash", "burn")}
            row |= {name: metric.value for name, metric in self.metrics.items()}
            row["blocking_errors"] = sum(finding.blocks for finding in report.findings)
            row["corrections"] = len(fixed.changes) + len(fixed.overrides) if (fixed := report.corrections) else 0
            if runway.risk:
                row["runway_months"] = "60+" if runway.planning_months is None else runway.planning_months
                row["runway_risk"] = runway.risk
        return row


def files_of_portfolio(holdings: Sequence[Holding]) -> dict[str, str]:
    return {"portfolio.csv": as_csv(holdings), "portfolio.html": render("portfolio.html.j2", holdings=holdings)}


def as_csv(holdings: Sequence[Holding]) -> str:
    # Excel reads a CSV as UTF-8 only if it starts with this mark.
    text = io.StringIO()
    text.write("\ufeff")
    writer = csv.DictWriter(text, COLUMNS)
    writer.writeheader()
    writer.writerows({key: for_spreadsheet(value) for key, value in holding.row.items()} for holding in holdings)
    return text.getvalue()


def for_spreadsheet(value: str | float | None) -> str | float | None:
    """A company's name must not run as a formula."""
    if isinstance(value, str):
        return f"'{value}" if value.lstrip(" ").startswith(FORMULA_STARTS) else value
    return value and round(value, 4)
