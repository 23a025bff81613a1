"""Recalculates a workbook: as it stands, to check or supply its saved results, and with some cells changed."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from tieout_shared.isolation import Crashed, isolated
from tieout_shared.periods import EPOCH_1900, EPOCH_1904
from tieout_shared.workbook.address import Area, Cell
from tieout_shared.workbook.engine import Content, EngineFailure, Job, Trial
from tieout_shared.workbook.limits import Unusable
from tieout_shared.workbook.model import Copies, Error, Sheet, Value, Workbook
from tieout_shared.workbook.preloading import calculated
from tieout_shared.workbook.rewriting import rewrites
lazy from tieout_shared.workbook.xlsx import dated_cells

TOLERANCE = 1e-6


class NotRecalculated(Exception):
    """The message says why, in a sentence for the user."""


@dataclass(frozen=True)
class Recalculation:
    differences: dict[Cell, Value]
    """Our result for each formula whose saved result is another."""
    opaque: list[Cell]
    """Formulas that we cannot compute. They keep their saved results, whatever a trial changes."""
    circular: bool
    trials: list[list[Value] | None]
    """The watched cells after each trial."""


def recalculate(
    workbook: Workbook, today: date, watched: Sequence[Cell] = (), trials: Sequence[Trial] = ()
) -> Recalculation:
    """The engine is loaded once, and each trial starts from the unchanged workbook.

    Saved results rest on the day that they were saved, so TODAY() is that day where the file gives it.
    """
    if not workbook.has_formulas:
        advice = "" if workbook.xlsx else " that we can read; an .xlsx file keeps them"
        raise NotRecalculated(f"The file holds no formulas{advice}.")
    if not workbook.xlsx:
        raise NotRecalculated("Only .xlsx and .xlsm files are recalculated. Save the model as .xlsx.")
    settings, sheets = workbook.settings, [sheet for sheet in workbook.sheets.values() if sheet.copies]
    originals = {cell: content_of(workbook, cell) for trial in trials for cell in trial}
    areas = [formula_area(sheet) for sheet in sheets]
    try:
        rewritten, opaque = rewrites(workbook)
        clock = today if workbook.recalculated else settings.saved_on or today
        job = Job(workbook.xlsx, clock, settings.parts, rewritten, areas, watched, trials, originals)
        computed = calculated(job)
    except (EngineFailure, Crashed) as error:
        raise NotRecalculated("The calculation engine cannot evaluate this workbook.") from error
    differences = {
        cell: value
        for sheet, area, grid in zip(sheets, areas, computed.grids, strict=True)
        for cell, value in differing(sheet, area, grid)
    }
    return Recalculation(differences, opaque, computed.circular, computed.trials)


def content_of(workbook: Workbook, cell: Cell) -> Content:
    value = workbook.value(cell)
    return workbook.formula(cell) or (value if isinstance(value, float | str) else None)


def formula_area(sheet: Sheet) -> Area:
    left, right = min(runs[0].first for runs in sheet.copies.values()), max(r[-1].last for r in sheet.copies.values())
    return Area(sheet.name, min(sheet.copies), left, max(sheet.copies), right)


def results(sheet: Sheet, run: Copies) -> list[Value]:
    found = sheet.rows[run.row - 1][run.first - 1 : run.last] if run.row <= len(sheet.rows) else []
    return found + [None] * (run.last - run.first + 1 - len(found))


def differing(sheet: Sheet, area: Area, grid: list[list[Value]]) -> Iterator[tuple[Cell, Value]]:
    for run in sheet.all_copies():
        ours = grid[run.row - area.top][run.first - area.left : run.last - area.left + 1]
        if not all_close(ours, theirs := results(sheet, run)):
            for column, (before, value) in enumerate(zip(theirs, ours, strict=True), run.first):
                if not agree(before, value):
                    yield Cell(sheet.name, run.row, column), value


def all_close(ours: list[Any], theirs: list[Any]) -> bool:
    """Settles most runs without a step in Python for each cell."""
    try:
        return ours == theirs or all(map(math.isclose, ours, theirs, strict=True))
    except TypeError:
        return False


def agree(before: Value, ours: Value) -> bool:
    if isinstance(before, float) and isinstance(ours, float):
        return math.isclose(before, ours, rel_tol=TOLERANCE, abs_tol=TOLERANCE)
    if isinstance(before, date) and isinstance(ours, float):
        return (before.toordinal() - int(ours + TOLERANCE)) in (EPOCH_1900.toordinal(), EPOCH_1904.toordinal())
    if isinstance(ours, Error):
        return isinstance(before, Error) or before == ours.text
    return before == ours or (before, ours) == ("", None)


def lacks_results(workbook: Workbook) -> bool:
    """openpyxl saves no results and XlsxWriter saves zeros; a script that adds formulas leaves only those without."""
    sheets = list(workbook.sheets.values())
    return only_placeholders(sheets) or any(None in results(s, run) for s in sheets for run in s.all_copies())


def only_placeholders(sheets: list[Sheet]) -> bool:
    found = (any(results(sheet, run)) for sheet in sheets for run in sheet.all_copies())
    return any(sheet.copies for sheet in sheets) and not any(found)


def fill_results(workbook: Workbook, today: date) -> None:
    """Results that were saved stay, so that a stale one can still be reported."""
    assert workbook.xlsx
    sheets = list(workbook.sheets.values())
    everything = only_placeholders(sheets)
    try:
        computed = recalculate(workbook, today).differences
    except NotRecalculated as error:
        if not everything:
            return
        raise Unusable("lacks saved results and cannot be recalculated. Open it and save it.") from error
    for sheet in sheets:
        width = max([sheet.width, *(run.last for run in sheet.all_copies())])
        sheet.rows.extend([] for _ in range(len(sheet.rows), max(sheet.copies, default=0)))
        for row in sheet.rows:
            row.extend([None] * (width - len(row)))
    dated = isolated(dated_cells, workbook.xlsx)
    epoch = (EPOCH_1904 if workbook.settings.counts_from_1904 else EPOCH_1900).toordinal()
    for cell, value in computed.items():
        if cell in dated and isinstance(value, float) and 1 <= value <= date.max.toordinal() - epoch:
            value = date.fromordinal(epoch + int(value))
        if everything or workbook.value(cell) is None:
            workbook.sheets[cell.sheet].rows[cell.row - 1][cell.column - 1] = value
