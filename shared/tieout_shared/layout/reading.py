"""From what cells show to the inputs that they mean. Every value is read by code, whoever chose the cells."""

from collections.abc import Iterable, Sequence

from tieout_contracts.base import Refusal
from tieout_contracts.inputs import Fact, Inputs, Point, Series
from tieout_shared.layout.axes import unit_named
from tieout_shared.layout.discovery import layout_of
from tieout_shared.layout.model import Entry, Line, Reading
from tieout_shared.layout.scales import scale_of
from tieout_shared.periods import by_the_month
from tieout_shared.vocabulary import unit_of
from tieout_shared.vocabulary.units import scale_in
from tieout_shared.workbook import Cell, Workbook

MONEY = ("money", "cost")


class Reader:
    """Applies scale and sign. `scale` is the founder's, and replaces whatever the workbook states."""

    def __init__(self, workbook: Workbook, scale: float | None = None) -> None:
        self.workbook, self.layout, self.scale = workbook, layout_of(workbook), scale
        self._factors: dict[tuple[str, Line], float] = {}

    def value(self, name: str, line: Line, reading: Reading) -> float:
        """Scale applies to money only, and a cost line that is written as negative numbers is turned over."""
        if unit_of("series", name) == "rate":
            return by_the_month(reading.value, unit_named(line.label) or reading.period.length)
        if (name, line) not in self._factors:
            unit = unit_of("series", name)
            sign = -1 if unit in ("cost", "loss") and sum(line.values) < 0 else 1
            self._factors[name, line] = sign * ((self.scale or scale_of(line, self.workbook)) if unit in MONEY else 1)
        return reading.value * self._factors[name, line] + 0.0

    def point(self, name: str, line: Line, reading: Reading) -> Point:
        value = self.value(name, line, reading)
        return Point(period=str(reading.period), value=value, cell=str(reading.cell), actual=reading.actual)

    def sum(self, name: str, parts: Sequence[tuple[Line, Reading]]) -> Point:
        """Parts of one period. Costs keep their signs against each other, since a rebate is a negative cost."""
        lines = [line for line, _ in parts]
        flipped = unit_of("series", name) in ("cost", "loss") and sum(sum(line.values) for line in lines) < 0
        sizes = (abs(self.value(name, line, reading._replace(value=1))) * reading.value for line, reading in parts)
        first, cells = parts[0][1], tuple(str(reading.cell) for _, reading in parts)
        value = (-1 if flipped else 1) * sum(sizes)
        return Point(period=str(first.period), value=value, cell=None, sources=cells, actual=first.actual)

    def fact(self, name: str, entry: Entry) -> Fact:
        unit, own = unit_of("facts", name), scale_in((entry.label, entry.remark))
        factor = (own or 1) if unit == "price" else 1.0
        if unit == "money":
            factor = self.scale or own or self.layout.scales.get(entry.cell.sheet, 1)
        # A rate typed as 3 beside a per-cent sign, or too large to be a fraction.
        if unit == "rate" and abs(entry.value) > (3 if name == "stated_nrr" else 1):
            factor = 0.01 if "%" in entry.label + entry.remark or name != "growth" else 1
        return Fact(label=entry.label, value=entry.value * factor, cell=str(entry.cell))

    def place(self, address: str) -> tuple[Line, Reading] | None:
        cell = Cell.parse(address)
        return next(self.layout.locate(cell), None) if cell else None

    def again(self, name: str, points: Iterable[Point]) -> tuple[Point, ...]:
        """A point that cannot be traced is left as it is, for the gate to stop."""
        read = []
        for point in points:
            places = list(filter(None, map(self.place, (point.cell,) if point.cell else point.sources)))
            if places:
                value = (self.point(name, *places[0]) if point.cell else self.sum(name, places)).value
            read.append(point.model_copy(update={"value": value}) if places else point)
        return tuple(read)


def series_at(workbook: Workbook, name: str, ranges: str, scale: float | None = None) -> Series:
    """`ranges` is like `P&L!B7:M7`, or several joined by `;`. One cell stands for its whole line."""
    if not unit_of("series", name):
        raise Refusal(f"“{name}” is not the name of a series.")
    reader = Reader(workbook, scale)
    stretches = [stretch_at(reader, span.strip()) for span in ranges.split(";")]
    points = (reader.point(name, line, reading) for line, readings in stretches for reading in readings)
    return Series(label=stretches[0][0].label, points=tuple(points))


def stretch_at(reader: Reader, span: str) -> tuple[Line, list[Reading]]:
    sheet, _, area = span.rpartition("!")
    corners = [Cell.parse(f"{sheet.strip(chr(39))}!{corner.upper()}") for corner in area.split(":")]
    start, end = corners[0], corners[-1]
    if start and end:
        low, high = sorted((start, end))
        for line in reader.layout.lines:
            across = (low.column, high.column) if line.table.transposed else (low.row, high.row)
            is_along = line.table.sheet.name == low.sheet and across == (line.index + 1, line.index + 1)
            if is_along and (inside := [reading for reading in line.readings if low <= reading.cell <= high]):
                return line, inside if len(corners) > 1 else list(line.readings)
    raise Refusal(f"{span} is not a labelled line of numbers under a time axis.")


def fact_at(workbook: Workbook, name: str, address: str, scale: float | None = None) -> Fact:
    if not unit_of("facts", name):
        raise Refusal(f"“{name}” is not the name of a fact.")
    reader = Reader(workbook, scale)
    if not (entry := next((entry for entry in reader.layout.entries if str(entry.cell) == address), None)):
        raise Refusal(f"{address} is not a number beside a label.")
    return reader.fact(name, entry)


def rescaled(inputs: Inputs, workbook: Workbook, scale: float) -> Inputs:
    """The same cells, at the scale that the founder states."""
    reader = Reader(workbook, scale)
    entries = {str(entry.cell): entry for entry in reader.layout.entries}
    series = {
        name: line.model_copy(
            update={"points": reader.again(name, line.points), "later": reader.again(name, line.later)}
        )
        for name, line in inputs.series.items()
    }
    facts = {name: reader.fact(name, entries[f.cell]) if f.cell in entries else f for name, f in inputs.facts.items()}
    return inputs.model_copy(update={"scale": scale, "series": series, "facts": facts})
