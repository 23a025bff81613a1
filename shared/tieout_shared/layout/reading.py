"""From what cells show to the inputs that they mean. Every value is read by code, whoever chose the cells."""

from collections.abc import Iterable

from tieout_contracts.base import Refusal
from tieout_contracts.inputs import Fact, Inputs, Point, Series
from tieout_shared.layout.tables import Line, layout_of
from tieout_shared.vocabulary import unit_of
from tieout_shared.workbook import Cell, Workbook

MONEY = ("money", "cost")


def factor_for(name: str, line: Line, scale: float | None = None) -> float:
    """Scale applies to money only, and a cost line that is written as negative numbers is turned over."""
    unit = unit_of("series", name)
    sign = -1 if (unit == "cost" or name == "lost_customers") and sum(line.values) < 0 else 1
    return sign * ((scale or line.table.scale) if unit in MONEY else 1)


def series_of(name: str, lines: Iterable[Line], scale: float | None = None) -> Series:
    lines = list(lines)
    points = (
        Point(period=str(r.period), value=r.value * factor, cell=str(r.cell), actual=r.actual)
        for line in lines
        for factor in [factor_for(name, line, scale)]
        for r in line.readings
    )
    return Series(label=lines[0].label, points=tuple(points))


def series_at(workbook: Workbook, name: str, ranges: str, scale: float | None = None) -> Series:
    """`ranges` is like `P&L!B7:M7`, or several joined by `;`."""
    if not unit_of("series", name):
        raise Refusal(f"“{name}” is not the name of a series.")
    lines = []
    for span in ranges.split(";"):
        cell = Cell.parse(span.strip().rsplit(":", 1)[0])
        if not (line := next((line for line, _ in layout_of(workbook).locate(cell)), None) if cell else None):
            raise Refusal(f"{span} is not a labelled line of numbers under a time axis.")
        lines.append(line)
    return series_of(name, lines, scale)


def fact_at(workbook: Workbook, name: str, address: str, scale: float | None = None) -> Fact:
    if not unit_of("facts", name):
        raise Refusal(f"“{name}” is not the name of a fact.")
    if not (entry := next((entry for entry in layout_of(workbook).entries if str(entry.cell) == address), None)):
        raise Refusal(f"{address} is not a number beside a label.")
    return Fact(label=entry.label, value=entry.value, cell=address)


def rescaled(inputs: Inputs, workbook: Workbook, scale: float) -> Inputs:
    """The same cells, at the scale that the founder states."""
    series = {name: series_at(workbook, name, s.points[0].cell or "", scale) for name, s in inputs.series.items()}
    return inputs.model_copy(update={"scale": scale, "series": series})
