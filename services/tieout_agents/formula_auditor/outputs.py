"""Revenue, cash and runway, from the model's cells as they stand or after a trial."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from tieout_agents.formula_auditor.subject import Subject
from tieout_contracts.company import Company
from tieout_contracts.inputs import Inputs, Series
from tieout_contracts.stress import Change, Impact, RunwayChange
from tieout_shared.finance.position import position_of
from tieout_shared.finance.position.profile import inferred_revenue_model
from tieout_shared.finance.projection import planned, scenario
from tieout_shared.layout import Layout
from tieout_shared.workbook import Cell, Value, Workbook
from tieout_shared.workbook.graph import Precedents
from tieout_shared.workbook.recalculation import Recalculation

BEHIND_RUNWAY = (
    *("revenue", "cash", "opening_cash", "financing", "debt", "burn"),
    *("net_income", "gross_profit", "cogs", "opex", "mrr", "arr"),
)


class Plan(NamedTuple):
    """The report's `plan` scenario."""

    months: float | None
    lowest_cash: float


class Outputs(NamedTuple):
    revenue: float | None
    closing_cash: float | None
    plan: Plan | None


def outputs_of(inputs: Inputs, company: Company, layout: Layout, as_of: date) -> Outputs:
    revenue, cash = (inputs.series[name].points if name in inputs.series else () for name in ("revenue", "cash"))
    position, plan = position_of(inputs, company, layout, as_of), None
    if position.plan and position.opening_cash is not None:
        case = scenario("plan", "", position, position.opening_cash, planned(position))
        plan = Plan(case.months, case.lowest_cash)
    return Outputs(sum(point.value for point in revenue) if revenue else None, cash[-1].value if cash else None, plan)


def impact_between(before: Outputs, after: Outputs) -> Impact:
    def change(old: float | None, new: float | None) -> Change | None:
        return None if old is None or new is None else Change(before=old, after=new)

    plans = (before.plan, after.plan) if before.plan and after.plan else None
    return Impact(
        revenue=change(before.revenue, after.revenue),
        closing_cash=change(before.closing_cash, after.closing_cash),
        lowest_cash=plans and change(plans[0].lowest_cash, plans[1].lowest_cash),
        runway=plans and RunwayChange(before=plans[0].months, after=plans[1].months),
    )


def doubt_about(workbook: Workbook, cells: Sequence[Cell], recalculation: Recalculation) -> str | None:
    feeds = Precedents(workbook, cells) if recalculation.opaque else ()
    if opaque := next((cell for cell in recalculation.opaque if cell in feeds), None):
        return f"it rests on {opaque}, whose formula we cannot compute"
    differing = next((cell for cell in cells if cell in recalculation.differences), None)
    return differing and f"our recalculation does not give the result that is saved in {differing}"


@dataclass(frozen=True, eq=False)
class Gauge:
    """Reads the outputs from the cells that a trial watched."""

    subject: Subject
    company: Company
    as_of: date

    @cached_property
    def cells(self) -> dict[str, list[Cell]]:
        return {name: cells for name in BEHIND_RUNWAY if (cells := self.subject.cells_of(name))}

    @cached_property
    def watched(self) -> list[Cell]:
        return list(dict.fromkeys(cell for cells in self.cells.values() for cell in cells))

    @cached_property
    def saved(self) -> list[Value]:
        return list(map(self.subject.workbook.value, self.watched))

    @cached_property
    def feeds(self) -> Precedents:
        return Precedents(self.subject.workbook, self.watched)

    @cached_property
    def profile(self) -> Company:
        """With the revenue model inferred once, and not again for each trial."""
        model = self.company.revenue_model or inferred_revenue_model(self.subject.inputs, self.subject.layout)
        return self.company.model_copy(update={"revenue_model": model})

    @cached_property
    def base(self) -> Outputs:
        return outputs_of(self.subject.inputs, self.profile, self.subject.layout, self.as_of)

    def doubts(self, recalculation: Recalculation) -> dict[str, str]:
        """Why, for each series that our unchanged recalculation does not reproduce."""
        doubts = {name: doubt_about(self.subject.workbook, cells, recalculation) for name, cells in self.cells.items()}
        return {name: doubt for name, doubt in doubts.items() if doubt}

    def moves(self, values: Sequence[Value] | None) -> dict[str, float] | None:
        """By how much each watched cell moved; None if the trial left one without a number."""
        moves = {}
        for cell, before, after in zip(self.watched, self.saved, values or (), strict=False):
            if before != after and isinstance(before, float):
                if not isinstance(after, float):
                    return None
                if abs(after - before) > 1e-9 * max(abs(before), 1):
                    moves[str(cell)] = after - before
        return None if values is None else moves

    def after(self, moves: Mapping[str, float], doubts: Mapping[str, str]) -> Outputs:
        inputs, outputs = self.subject.inputs, self.base
        if moves:
            series = inputs.series | {name: self._moved(name, moves) for name in self.cells}
            changed = inputs.model_copy(update={"series": series})
            outputs = outputs_of(changed, self.profile, self.subject.layout, self.as_of)
        return Outputs(
            None if "revenue" in doubts else outputs.revenue,
            None if "cash" in doubts else outputs.closing_cash,
            None if doubts else outputs.plan,
        )

    @cached_property
    def factors(self) -> dict[str, float]:
        """The extractor's scale and sign for each series, recovered from any point that is not zero."""
        inputs, factors = self.subject.inputs, {}
        for name in self.cells:
            points = inputs.series[name].points
            shown = (sum(map(self.subject.number, filter(None, map(Cell.parse, p.cells)))) for p in points)
            factors[name] = next((p.value / n for p, n in zip(points, shown, strict=True) if n), inputs.scale)
        return factors

    def _moved(self, name: str, moves: Mapping[str, float]) -> Series:
        series, points = self.subject.inputs.series[name], []
        for point in series.points:
            shift = self.factors[name] * sum(moves.get(cell, 0) for cell in point.cells)
            points.append(point.model_copy(update={"value": point.value + shift}) if shift else point)
        return series.model_copy(update={"points": tuple(points)})


def doubt_notes(doubts: Mapping[str, str]) -> list[str]:
    """One sentence, for the first series in doubt."""
    for name, reason in doubts.items():
        return [f"Effects on {name.replace('_', ' ')} and runway are left out: {reason}."]
    return []
