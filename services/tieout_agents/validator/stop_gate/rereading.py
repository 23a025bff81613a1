"""Reads every input again at the cell that it cites, whoever extracted it."""

import math
from collections.abc import Iterator

from tieout_contracts.gate import Issue
from tieout_contracts.inputs import Inputs, Point
from tieout_shared.layout import Layout, layout_of
from tieout_shared.layout.reading import factor_for
from tieout_shared.vocabulary import meanings
from tieout_shared.workbook import Cell, Workbook

TOLERANCE = 0.005
REMEDY = "Cite the right cell and its value, or leave this input out."


def agree(given: float, found: float) -> bool:
    return math.isclose(given, found, rel_tol=TOLERANCE, abs_tol=1e-9)


def misreadings(
    inputs: Inputs, workbook: Workbook, confirmed: frozenset[str] = frozenset(), scale: float | None = None
) -> Iterator[Issue]:
    layout = layout_of(workbook)
    for name, series in inputs.series.items():
        faults = [
            (point, *fault)
            for point in series.points
            if (fault := point_fault(name, point, layout, f"series.{name}" in confirmed, scale))
        ]
        if len({point.period for point in series.points}) < len(series.points):
            faults.append((series.points[0], "PERIOD_MISMATCH", "A period is given twice."))
        if faults:
            cells = tuple(point.cell for point, _, _ in faults if point.cell)
            _, code, message = faults[0]
            yield Issue(
                code=code, severity="critical", field=f"series.{name}", message=message, remedy=REMEDY, cells=cells
            )
    entries = {str(entry.cell): entry for entry in layout.entries}
    for name, fact in inputs.facts.items():
        entry = entries.get(fact.cell)
        if not (
            entry
            and (f"facts.{name}" in confirmed or name in meanings("facts", entry.label))
            and agree(fact.value, entry.value)
        ):
            message = f"{fact.cell} does not hold {fact.value:,.6g} under a label that means {name}."
            yield Issue(
                code="VALUE_MISMATCH", severity="critical", field=f"facts.{name}", message=message, remedy=REMEDY
            )
    if inputs.hires:
        message = "Hires in the inputs cannot be traced to cells."
        yield Issue(
            code="UNTRACED", severity="critical", field="hires", message=message, remedy="List them in the profile."
        )


def point_fault(
    name: str, point: Point, layout: Layout, confirmed: bool, scale: float | None
) -> tuple[str, str] | None:
    cell = Cell.parse(point.cell or "")
    places = list(layout.locate(cell)) if cell else []
    if not places:
        return "UNTRACED", f"{name} for {point.period} cites no number on a labelled line."
    line, reading = next(((line, r) for line, r in places if name in meanings("series", line.label)), places[0])
    if not confirmed and name not in meanings("series", line.label):
        return "LABEL_MISMATCH", f"{cell} is on the line “{line.label}”, which does not mean {name}."
    if (str(reading.period), reading.actual) != (point.period, point.actual):
        kind = "an actual" if reading.actual else "a forecast"
        return "PERIOD_MISMATCH", f"{cell} is {kind} for {reading.period}, which is not how it was given."
    if not agree(point.value, found := reading.value * factor_for(name, line, scale)):
        return (
            "VALUE_MISMATCH",
            f"{name} for {point.period} was given as {point.value:,.2f}; {cell} gives {found:,.2f}.",
        )
    return None
