"""Revenue, cash and runway, from the model's cells as they stand or after a trial."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from math import isclose
from typing import NamedTuple

from tieout_agents.formula_auditor.subject import Subject
from tieout_contracts.company import Company
from tieout_contracts.position import Position
from tieout_contracts.stress import Change, Impact, RunwayChange
from tieout_shared.finance.position import position_of, replanned
from tieout_shared.finance.projection import cash_curve, months_until_empty, planned
from tieout_shared.finance.timeline import Timeline, timeline_of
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


def plan_of(position: Position) -> Plan | None:
    if not position.plan or position.opening_cash is None:
        return None
    cash = cash_curve(position, position.opening_cash, planned(position))
    return Plan(months_until_empty(cash), min(cash))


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
    def addresses(self) -> list[str]:
        return list(map(str, self.watched))

    @cached_property
    def saved(self) -> list[Value]:
        return list(map(self.subject.workbook.value, self.watched))

    @cached_property
    def feeds(self) -> Precedents:
        return Precedents(self.subject.workbook, self.watched)

    @cached_property
    def timeline(self) -> Timeline:
        return timeline_of(self.subject.inputs, self.as_of)

    @cached_property
    def position(self) -> Position:
        return position_of(self.subject.inputs, self.company, self.subject.layout, self.as_of)

    @cached_property
    def base(self) -> Outputs:
        return self._outputs({}, self.position)

    def doubts(self, recalculation: Recalculation) -> dict[str, str]:
        """Why, for each series that our unchanged recalculation does not reproduce."""
        doubts = {name: doubt_about(self.subject.workbook, cells, recalculation) for name, cells in self.cells.items()}
        return {name: doubt for name, doubt in doubts.items() if doubt}

    def moves(self, values: Sequence[Value] | None) -> dict[str, float] | None:
        """By how much each watched cell moved; None if the trial left one without a number."""
        moves = {}
        for address, before, after in zip(self.addresses, self.saved, values or (), strict=False):
            if before != after and isinstance(before, float):
                if not isinstance(after, float):
                    return None
                if not isclose(before, after, rel_tol=1e-9, abs_tol=1e-9):
                    moves[address] = after - before
        return None if values is None else moves

    def after(self, moves: Mapping[str, float], doubts: Mapping[str, str]) -> Outputs:
        outputs = self.base
        if moves:
            timeline = self.timeline.shifted({name: self._shift(name, moves) for name in self.cells})
            outputs = self._outputs(moves, replanned(self.position, self.subject.inputs, timeline))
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

    def _shift(self, name: str, moves: Mapping[str, float]) -> Callable[[tuple[str, ...]], float]:
        factor = self.factors.get(name, 0) if moves else 0
        return lambda cells: factor * sum([moves[cell] for cell in cells if cell in moves])

    def _outputs(self, moves: Mapping[str, float], position: Position) -> Outputs:
        def values(name: str) -> list[float]:
            series, shift = self.subject.inputs.series.get(name), self._shift(name, moves)
            return [point.value + shift(point.cells) for point in series.points] if series else []

        revenue, cash = values("revenue"), values("cash")
        return Outputs(sum(revenue) if revenue else None, cash[-1] if cash else None, plan_of(position))


def doubt_notes(doubts: Mapping[str, str]) -> list[str]:
    """One sentence, for the first series in doubt."""
    for name, reason in doubts.items():
        return [f"Effects on {name.replace('_', ' ')} and runway are left out: {reason}."]
    return []
