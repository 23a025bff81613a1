"""Reads every input again at the cell that it cites, whoever extracted it."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tieout_contracts.gate import Choice, Issue
from tieout_contracts.inputs import Fact, Hire, Inputs, Point, Series
from tieout_shared.layout import Line
from tieout_shared.layout.hiring import hires_in
from tieout_shared.layout.model import Reading
from tieout_shared.layout.reading import Reader
from tieout_shared.ranges import span_of
from tieout_shared.recognition import choose, recognise
from tieout_shared.recognition.facts import fact_names
from tieout_shared.workbook import Cell, Workbook

TOLERANCE = 0.005
REMEDY = "Cite the right cell and its value, or leave this input out."
ASKED_ABOUT = ("revenue", "cash")
"""The other inputs follow these two into the same table."""


class Fault(NamedTuple):
    code: str
    message: str
    cells: Sequence[str] = ()
    remedy: str = REMEDY


def agree(given: float, found: float) -> bool:
    return math.isclose(given, found, rel_tol=TOLERANCE, abs_tol=1e-9)


def misreadings(
    inputs: Inputs, workbook: Workbook, confirmed: frozenset[str] = frozenset(), scale: float | None = None
) -> Iterator[Issue]:
    """`confirmed` holds paths, such as `series.revenue`, whose lines the founder chose. `scale` is the founder's."""
    reader = Reader(workbook, scale)
    faults = {
        **{f"series.{n}": series_faults(n, s, reader, f"series.{n}" in confirmed) for n, s in inputs.series.items()},
        **{f"facts.{n}": fact_faults(n, f, reader, f"facts.{n}" in confirmed) for n, f in inputs.facts.items()},
        "hires": hire_faults(inputs.hires, reader),
    }
    for field, found in faults.items():
        if listed := list(found):
            code, message, _, remedy = listed[0]
            cells = tuple(cell for fault in listed for cell in fault.cells)
            yield Issue(code=code, severity="critical", field=field, message=message, remedy=remedy, cells=cells)
    yield from questions(inputs, workbook, confirmed)


def series_faults(name: str, series: Series, reader: Reader, confirmed: bool) -> Iterator[Fault]:
    points = (*series.points, *series.later)
    for point in points:
        if fault := point_fault(name, point, reader, confirmed):
            yield fault._replace(cells=point.cells)
    if len({point.period for point in points}) < len(points):
        yield Fault("PERIOD_MISMATCH", f"A period of {name} is given twice.")


def point_fault(name: str, point: Point, reader: Reader, confirmed: bool) -> Fault | None:
    recognised = recognise(reader.workbook)
    allowed = recognised.lines_for(name) if point.cell else recognised.sums.get(name, ())
    options = [list(reader.layout.locate(cell)) if (cell := Cell.parse(address)) else [] for address in point.cells]
    if not options or not all(options):
        return Fault("UNTRACED", f"{name} for {point.period} cites no number on a labelled line.")
    places = [
        max(each, key=lambda place: (place[0] in allowed, str(place[1].period) == point.period)) for each in options
    ]
    for line, reading in places:
        if line not in allowed and not confirmed:
            message = f"{reading.cell} is on the line “{line.label}”, which does not mean {name}."
            return Fault("LABEL_MISMATCH", message, remedy=f"If it does, confirm it with --use {name}=RANGE.")
        if (str(reading.period), reading.actual) != (point.period, point.actual):
            kind = "an actual" if reading.actual else "a forecast"
            return Fault(
                "PERIOD_MISMATCH", f"{reading.cell} is {kind} for {reading.period}, which is not how it was given."
            )
    if not point.cell and not confirmed and not is_whole(places, list(allowed)):
        return Fault("VALUE_MISMATCH", f"{name} for {point.period} does not add up each of its parts once.")
    found = reader.value(name, *places[0]) if point.cell else reader.sum(name, places).value
    if agree(point.value, found):
        return None
    source = point.cell or "the sum of its cells"
    return Fault(
        "VALUE_MISMATCH", f"{name} for {point.period} was given as {point.value:,.2f}; {source} gives {found:,.2f}."
    )


def is_whole(places: list[tuple[Line, Reading]], parts: list[Line]) -> bool:
    period = places[0][1].period
    wanted = [reading.cell for line in parts for reading in line.readings if reading.period == period]
    return sorted(wanted) == sorted(reading.cell for _, reading in places)


def fact_faults(name: str, fact: Fact, reader: Reader, confirmed: bool) -> Iterator[Fault]:
    cell = Cell.parse(fact.cell)
    entries = [e for e in reader.layout.entries if e.cell == cell and (confirmed or name in fact_names(e))]
    if not any(agree(fact.value, reader.fact(name, entry).value) for entry in entries):
        message = f"{fact.cell} does not hold {fact.value:,.6g} beside a label that means {name}."
        yield Fault("VALUE_MISMATCH", message, (fact.cell,))


def hire_faults(hires: Sequence[Hire], reader: Reader) -> Iterator[Fault]:
    listed = set(hires_in(reader.workbook, reader.layout)) if hires else set()
    for hire in hires:
        if hire not in listed:
            message = f"The hire “{hire.role}” is not in the model's hiring plan as it was given."
            yield Fault("UNTRACED", message, hire.cells, "Leave it out of the inputs, and list it in the profile.")
        listed.discard(hire)


def is_twin(one: Line, other: Line) -> bool:
    """Nothing tells them apart. Lines that differ in both label and section score alike only by chance."""
    return (one.table, one.heading) == (other.table, other.heading) or one.label.casefold() == other.label.casefold()


def questions(inputs: Inputs, workbook: Workbook, confirmed: frozenset[str]) -> Iterator[Issue]:
    """Asked of the workbook itself, so that no extractor can settle a doubt by keeping quiet about it."""
    for name, choice in choose(workbook).items():
        if choice.rivals and name in ASKED_ABOUT and name in inputs.series and f"series.{name}" not in confirmed:
            lines = [choice.lines[0], *choice.rivals[:5]]
            choices = tuple(Choice(label=line.label, cells=span_of(line.cells)) for line in lines)
            both = " and ".join(f"“{option.label}” at {option.cells}" for option in choices[:2])
            yield Issue(
                code="AMBIGUOUS",
                severity="critical" if any(is_twin(lines[0], rival) for rival in choice.rivals) else "warning",
                field=f"series.{name}",
                message=f"{both} could each be {name}, and they differ.",
                remedy=f'Say which, as in --use "{name}={choices[0].cells}".',
                cells=tuple(str(line.cells[0]) for line in lines),
                choices=choices,
            )
