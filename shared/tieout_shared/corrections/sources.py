"""Corrections that say where to read, and at what scale."""

from collections.abc import Iterator, Sequence

from pydantic import JsonValue

from tieout_contracts.base import Json
from tieout_contracts.corrections import Change, Corrections
from tieout_contracts.inputs import Inputs, Point, Series
from tieout_shared.corrections.paths import invalid, is_statement, number
from tieout_shared.layout import Line
from tieout_shared.layout.reading import Reader, fact_at, rescaled, series_at
from tieout_shared.ranges import first_cell, source_of, span_of
from tieout_shared.workbook import Workbook


def stated_scale(corrections: Corrections | None) -> float | None:
    change = next((change for change in corrections.changes if change.path == "scale"), None) if corrections else None
    if change and not 0 < number(change) <= 1e12:
        raise invalid(change, "above zero, and a trillion at most")
    return number(change) if change else None


def confirmed(corrections: Corrections | None) -> frozenset[str]:
    """The series and facts that the founder has decided on."""
    paths = (change.path for change in (corrections.changes if corrections else ()) if not is_statement(change))
    return frozenset(path for path in paths if path.startswith(("series.", "facts.")))


def reread(inputs: Inputs, corrections: Corrections, workbook: Workbook) -> Inputs:
    scale, decided = stated_scale(corrections), confirmed(corrections)
    inputs = rescaled(inputs, workbook, scale) if scale else inputs
    groups: dict[str, Json] = {"series": dict(inputs.series), "facts": dict(inputs.facts)}
    for change in (change for change in corrections.changes if change.path in decided):
        group, name = change.path.split(".")
        if change.new is None:
            groups[group].pop(name, None)
        elif not isinstance(change.new, str):
            raise invalid(change, "a range of cells, or null")
        elif group == "series" and confirms(change):
            groups[group][name] = afresh(name, inputs.series[name], Reader(workbook, scale))
        else:
            groups[group][name] = (series_at if group == "series" else fact_at)(workbook, name, change.new, scale)
    hires = next((change for change in corrections.changes if change.path == "hires"), None)
    if hires and hires.new:
        raise invalid(hires, "null, which leaves them out")
    return inputs.model_copy(update={**groups, "hires": () if hires else inputs.hires})


def confirms(change: Change) -> bool:
    """A series that runs over several sheets is confirmed by its first range too."""
    return isinstance(change.old, str) and change.new in (change.old, change.old.split(";")[0])


def afresh(name: str, series: Series, reader: Reader) -> Series:
    """The same cells, with their periods and values as the workbook has them. A point with no cell is dropped."""

    def read(points: Sequence[Point]) -> Iterator[Point]:
        for point in points:
            places = list(filter(None, map(reader.place, point.cells)))
            if places:
                yield reader.point(name, *places[0]) if point.cell else reader.sum(name, places)

    return Series(label=series.label, points=tuple(read(series.points)), later=tuple(read(series.later)))


def followers(inputs: Inputs, corrections: Corrections, workbook: Workbook) -> Iterator[Change]:
    """When a series moves to another copy of its table, its neighbours move too, so that two cases are never mixed."""
    reader, settled = Reader(workbook), set(confirmed(corrections))

    def line_at(source: JsonValue) -> Line | None:
        place = reader.place(first_cell(str(source)))
        return place[0] if place else None

    for change in (change for change in corrections.changes if change.path in ("series.revenue", "series.cash")):
        left, chosen = line_at(change.old), line_at(change.new)
        if not (left and chosen) or left is chosen or left.label != chosen.label:
            continue
        copies = {(line.index - chosen.index, line.label): line for line in chosen.table.lines}
        for name, series in inputs.series.items():
            line, path = line_at(source_of(series)), f"series.{name}"
            copy = copies.get((line.index - left.index, line.label)) if line and line.table is left.table else None
            if copy and copy.cells and path not in settled:
                settled.add(path)
                yield Change(path=path, old=source_of(series), new=span_of(copy.cells))
