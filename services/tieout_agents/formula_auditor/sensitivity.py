"""Finds the assumptions that drive cash, and ranks them by moving each down and up."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tieout_agents.formula_auditor.outputs import Gauge, doubt_notes
from tieout_agents.formula_auditor.strips import size
from tieout_contracts.stress import Driver, Effect, Sensitivity
from tieout_shared.finance.runway import lasting
from tieout_shared.workbook import Cell, Value
from tieout_shared.workbook.address import Area
from tieout_shared.workbook.engine import Trial
from tieout_shared.workbook.graph import CellSet, Precedents, areas_read

STEP = 0.1
SHOWN = 8
WORK = 200_000
"""Formulas times assumptions tried, which bounds the time without reading a clock."""
FEWEST, MOST = 8, 40
NOT_AN_AMOUNT = re.compile(
    r"\b(date|scenario|case|switch|toggle|flag|index|start(ing)? (month|year|period)|(month|year|period) (no|number))\b"
    r"|^(month|year|period|quarter)s?\W*$",
    re.IGNORECASE,
)


class Assumption(NamedTuple):
    """One typed number, or the typed forecast of one line, which moves as a whole."""

    label: str
    values: dict[Cell, float]

    def trial(self, factor: float) -> Trial:
        return {cell: value * factor for cell, value in self.values.items()}


class Candidates(NamedTuple):
    tried: list[Assumption]
    more: bool

    @property
    def trials(self) -> list[Trial]:
        return [assumption.trial(factor) for assumption in self.tried for factor in (1 - STEP, 1 + STEP)]


def candidates(gauge: Gauge) -> Candidates:
    """The numbers that the most formulas read come first, then the largest."""
    subject, workbook = gauge.subject, gauge.subject.workbook
    if not gauge.base.plan or not workbook.has_formulas:
        return Candidates([], False)
    feeds = subject.feeds.get("cash") or Precedents(workbook, gauge.watched)
    watched = set(subject.cells_of("cash"))
    typed = {
        cell: value
        for cell in feeds.constants()
        if isinstance(value := workbook.value(cell), float) and value and cell not in watched
    }
    readers = times_read(gauge, CellSet(typed))
    formulas = sum(size(run) for _, run in subject.runs())
    limit, tried = min(max(WORK // formulas, FEWEST), MOST), list[Assumption]()
    lines = Counter(cell[:2] for cell in typed)
    for cell in sorted(typed, key=lambda cell: (-readers[cell] * lines[cell[:2]], -abs(typed[cell]), cell)):
        if len(tried) == limit:
            return Candidates(tried, True)
        if not any(cell in known.values for known in tried) and (found := assumption_at(gauge, cell, typed)):
            tried.append(found)
    return Candidates(tried, False)


def times_read(gauge: Gauge, typed: CellSet) -> Counter[Cell]:
    """A fixed reference is read by each copy of its formula; one that moves, by one copy."""
    areas: Counter[Area] = Counter()
    for sheet, run in gauge.subject.runs():
        for area in areas_read(gauge.subject.workbook, sheet, run):
            areas[area] += size(run) if area.left == area.right else 1
    readers: Counter[Cell] = Counter()
    for area, count in areas.items():
        for cell in typed.within(area):
            readers[cell] += count
    return readers


def assumption_at(gauge: Gauge, cell: Cell, typed: Mapping[Cell, float]) -> Assumption | None:
    label = gauge.subject.label(cell)
    if not label or NOT_AN_AMOUNT.search(label) or (typed[cell].is_integer() and 2001 <= typed[cell] <= 2049):
        return None
    if found := gauge.subject.line_at(cell):
        line, reading = found
        forecast = {r.cell: typed[r.cell] for r in line.readings if r.cell in typed and not r.actual}
        return None if reading.actual else Assumption(label, forecast)
    return Assumption(label, {cell: typed[cell]})


def sensitivity_of(
    gauge: Gauge, found: Candidates, results: Sequence[Sequence[Value] | None], doubts: Mapping[str, str]
) -> Sensitivity:
    if not (plan := gauge.base.plan):
        return Sensitivity(note="The model gives no cash forecast to stress.")
    base = Sensitivity(runway_months=plan.months, lowest_cash=plan.lowest_cash)
    if doubts:
        return base.model_copy(update={"note": doubt_notes(doubts)[0]})
    moved = [
        (assumption, down, up)
        for assumption, *pair in zip(found.tried, results[::2], results[1::2], strict=True)
        for down, up in [map(gauge.moves, pair)]
        if down is not None and up is not None and (down or up)
    ]
    # Working out a runway costs more than a trial, so only those that move cash the most get one.
    cash = list(map(str, gauge.cells.get("cash") or gauge.watched))
    moved.sort(key=lambda entry: -sum(abs(moves.get(cell, 0)) for moves in entry[1:] for cell in cash))
    drivers = [driver for entry in moved[: SHOWN + 2] if (driver := driver_of(gauge, *entry))]
    drivers.sort(key=swing, reverse=True)
    note = f"Only the {len(found.tried)} most used of the model's assumptions were tried." if found.more else None
    if not drivers:
        steady = f"None of the {len(found.tried)} assumptions tried moves the runway or the lowest cash."
        note = steady if found.tried else "No typed assumption feeds the cash forecast through a formula."
    return base.model_copy(update={"drivers": tuple(drivers[:SHOWN]), "note": note})


def driver_of(gauge: Gauge, assumption: Assumption, *moves: Mapping[str, float]) -> Driver | None:
    down, up = (gauge.after(move, {}).plan for move in moves)
    if not down or not up or (down.months == up.months and abs(down.lowest_cash - up.lowest_cash) < 0.005):
        return None
    (cell, value), *others = assumption.values.items()
    return Driver(
        cell=str(cell),
        label=assumption.label + (f" (all {len(assumption.values)} periods)" if others else ""),
        value=value,
        down=Effect(value=value * (1 - STEP), runway_months=down.months, lowest_cash=down.lowest_cash),
        up=Effect(value=value * (1 + STEP), runway_months=up.months, lowest_cash=up.lowest_cash),
    )


def swing(driver: Driver) -> tuple[float, float]:
    months = abs(lasting(driver.up.runway_months) - lasting(driver.down.runway_months))
    return round(months, 1), abs(driver.up.lowest_cash - driver.down.lowest_cash)
