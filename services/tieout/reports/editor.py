"""review.html, as its template needs it."""

import shlex
from collections.abc import Sequence
from functools import cached_property
from typing import get_args

from pydantic import JsonValue

from tieout.reports.view import MAIN_SERIES, ReviewView
from tieout_contracts.audits.review import Report
from tieout_contracts.base import Json
from tieout_contracts.company import RevenueModel, Stage
from tieout_contracts.corrections import Override
from tieout_contracts.gate import Issue
from tieout_shared.corrections import value_at
from tieout_shared.display import words
from tieout_shared.ranges import cells_of, first_cell

SCALES = {"whole units": 1, "thousands": 1e3, "lakh": 1e5, "millions": 1e6, "crore": 1e7, "billions": 1e9}
OPTIONS = {
    field: [(words(value), value) for value in get_args(kind)]
    for field, kind in (("stage", Stage), ("revenue_model", RevenueModel))
}
STATED_BY = {"cash": ("cash", "cash_date"), "burn": ("burn",), "debt": ("debt",)}
"""For a figure in doubt, the company's fields that state it."""


class Editor(ReviewView):
    scales, options = SCALES, OPTIONS
    first_cell = staticmethod(first_cell)

    def __init__(self, report: Report, arguments: Sequence[str] = ()) -> None:
        """`arguments` repeat the run that made the report."""
        super().__init__(report)
        assert report.editing, "the gate held, or the page was asked for"
        self.editing = report.editing
        self.applied = {change.path: change for change in (report.corrections.changes if report.corrections else ())}
        self.stops = [issue for issue in report.gate.issues if issue.stops or issue.overridden or issue.choices]
        self.warnings = [issue for issue in report.gate.issues if issue not in self.stops]
        # Another extractor may send a name with a dot in it, which no path can point at.
        self.series = {name: series for name, series in self.series.items() if "." not in name}
        facts = [name for name in report.inputs.facts if "." not in name]
        named = list(dict.fromkeys([*self.decided("series"), *MAIN_SERIES]))
        self.absent = [name for name in named if name not in self.series]
        self.fact_names = list(dict.fromkeys([*facts, *self.decided("facts")]))
        repeated = ["tieout", "review", *(arguments or [report.model.name])]
        self.command = shlex.join([*repeated, "--corrections", "corrections.json"])

    def decided(self, group: str) -> list[str]:
        return [path.split(".")[1] for path in self.applied if path.startswith(f"{group}.")]

    def now(self, path: str) -> JsonValue:
        return self.applied[path].new if path in self.applied else self.old(path)

    def old(self, path: str) -> JsonValue:
        """Before any correction, since the saved file replaces the earlier one."""
        if path in self.applied:
            return self.applied[path].old
        return value_at(path, self.report.inputs, self.editing.company)

    def typed(self, value: JsonValue) -> str:
        if isinstance(value, int | float):
            return f"{value:,.{2 if abs(value) >= 10 else 6}f}".rstrip("0").removesuffix(".")
        return "" if value is None else str(value)

    def in_sheet(self, address: str | None) -> str:
        sheet, _, cell = (address or "").rpartition("!")
        return self.report.excerpts[sheet].values.get(cell, "") if sheet in self.report.excerpts else ""

    def sources_of(self, issue: Issue) -> list[str]:
        """The paths of the inputs that an issue is about, or that its cells were read for."""
        if issue.field.startswith(("series.", "facts.")):
            return [issue.field] if issue.field.count(".") == 1 else []
        inputs, cells = self.report.inputs, set(issue.cells)
        series = [f"series.{name}" for name, line in inputs.series.items() if cells.intersection(cells_of(line))]
        return series + [f"facts.{name}" for name, fact in inputs.facts.items() if fact.cell in cells]

    def stated_by(self, issue: Issue) -> Sequence[str]:
        return STATED_BY.get(issue.field.removeprefix("model_"), ())

    def override_of(self, issue: Issue) -> Override | None:
        given = (
            override for override, _ in self.overrides if (override.code, override.field) == (issue.code, issue.field)
        )
        return next(given, None) if issue.overridden else None

    @cached_property
    def period_options(self) -> list[tuple[str, str]]:
        main = next(iter(self.series.values()), None)
        return [(point.period, point.period) for point in main.points] if main else []

    @property
    def data(self) -> Json:
        return {
            "base_hash": self.report.model.digest,
            "changes": [change.to_json() for change in self.applied.values()],
            "lines": [(line.label, line.cells) for line in self.editing.lines],
        }
