"""Sets the founder's value of a metric beside ours."""

from typing import NamedTuple
lazy from statistics import median

from tieout_agents.checklist.found import first_number, quoted
from tieout_agents.checklist.model import Model
from tieout_contracts.analyses import Metric
from tieout_shared.display import quantity
from tieout_shared.finance.metrics import TOLERANCE
from tieout_shared.layout import Line
from tieout_shared.workbook import Cell

GOOD = ("strong", "acceptable")
RATINGS = {"strong": "strong", "acceptable": "acceptable", "warning": "weak", "fail": "poor"}


class Statement(NamedTuple):
    value: float
    cell: str
    lead: str
    exact: bool
    """False for a line over time, or a label found by its words: too loose a match to fail an item on."""


def statement(model: Model, name: str, ours: tuple[str, ...] = ()) -> Statement | None:
    """A line is read over the periods of `ours`, the cells behind our value; else at its last actual, or its start."""
    if (value := model.position.value(f"stated_{name}")) is not None:
        cell = model.position.cells(f"stated_{name}")[0]
        return Statement(value, cell, f"{cell} states", True)
    if not (match := next(iter(model.lines(name).matches), None)):
        return None
    place, value = first_number(match)
    if isinstance(match, Line):
        cells = filter(None, map(Cell.parse, ours))
        periods = {reading.period for cell in cells for _, reading in model.layout.locate(cell)}
        readings = [reading for reading in match.readings if reading.value]
        if len(shared := [reading for reading in readings if reading.period in periods]) > 1:
            lead = f"{quoted(match)}, from {shared[0].cell}, has a median of"
            return Statement(median(reading.value for reading in shared), str(shared[0].cell), lead, False)
        if one := shared or [reading for reading in readings if reading.actual]:
            place, value = one[-1].cell, one[-1].value
    return Statement(value or 0, str(place), f"{quoted(match)} at {place} is", False)


class Comparison(NamedTuple):
    stated: Statement | None
    agrees: bool
    evidence: str
    cells: tuple[str, ...]


def compared(model: Model, metric: Metric) -> Comparison:
    stated, currency = statement(model, metric.name, metric.cells), model.position.currency
    theirs = f"{stated.lead} {quantity(stated.value, metric.unit, currency)}" if stated else ""
    cells = (stated.cell,) if stated else ()
    if metric.value is None:
        lead = f"{theirs}, which cannot be checked." if stated else f"{metric.title} is neither stated nor computable."
        why = f" {metric.note}" if metric.note and (metric.stated is None or metric.rating in RATINGS) else ""
        return Comparison(stated, False, lead + why.replace(" Needs ", " Computing it needs "), cells)
    rating = f", which is {RATINGS[metric.rating]}" if metric.rating in RATINGS else ""
    ours = f"{metric.how} gives {quantity(metric.value, metric.unit, currency)}{rating}"
    agrees = stated is not None and abs(stated.value - metric.value) <= TOLERANCE * abs(metric.value)
    evidence = f"{theirs or f'{metric.title} is not stated'}{', but' if stated and not agrees else ';'} {ours}."
    return Comparison(stated, agrees, evidence, cells + metric.cells)
