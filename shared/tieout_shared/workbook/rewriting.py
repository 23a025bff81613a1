"""Works around what the engine cannot load, or computes wrongly."""

import re
from collections.abc import Callable

import formualizer

from tieout_shared.isolation import isolated
from tieout_shared.workbook.address import Area, Cell
from tieout_shared.workbook.engine import unknown_functions
from tieout_shared.workbook.model import Copies, Error, Workbook
from tieout_shared.workbook.shapes import NOT_A_FORMULA, Corner, Reference, Shape

VOLATILE = frozenset({"TODAY", "NOW", "RAND", "RANDBETWEEN", "RANDARRAY"})
MEASURES: dict[str, Callable[[Area], int | None]] = {
    "ROWS": lambda area: area.bottom - area.top + 1,
    "COLUMNS": lambda area: area.right - area.left + 1,
    "ROW": lambda area: area.top if area.size == 1 else None,
    "COLUMN": lambda area: area.left if area.size == 1 else None,
}
MISCOMPUTED = re.compile(r"ROW\(\s*INDIRECT\(", re.IGNORECASE)
"""The engine gives a wrong number for this, and no error."""


def rewrites(workbook: Workbook) -> tuple[dict[Cell, str | None], list[Cell]]:
    """The formulas that the engine must not load as they stand, and those among them that we cannot compute."""
    places: dict[Shape, list[tuple[str, Copies]]] = {}
    for sheet in workbook.sheets.values():
        for run in sheet.all_copies():
            places.setdefault(run.shape, []).append((sheet.name, run))
    unknown = isolated(unknown_functions, {name for shape in places for name in shape.calls})
    rewritten: dict[Cell, str | None] = {}
    opaque: list[Cell] = []
    for shape, runs in places.items():
        cells = (cell for sheet, run in runs for cell in run.cells(sheet))
        text = shape.text(runs[0][1].row, runs[0][1].first)
        unlinked = shape.is_external and not workbook.settings.has_link_values
        if unlinked or unknown & shape.calls or MISCOMPUTED.search(text) or not parses(text):
            failed = "#REF!" if "#REF!" in text else "#NAME?"
            held = {cell: failed if workbook.recalculated and not saved(workbook, cell) else None for cell in cells}
            rewritten |= held
            # A link that reads nothing in this workbook is as good as a typed number.
            if not (unlinked and not shape.names and all("[" in part.prefix for part in shape.references)):
                opaque += held
        elif shape.functions & VOLATILE and not shape.references and not shape.names:
            # The date, or the draw, that the saved results rest on.
            rewritten |= {cell: None for cell in cells if saved(workbook, cell) and not workbook.recalculated}
        # The engine shares INDEX(...):B2 among copies without moving B2.
        elif ":" in shape.parts or shape.functions & MEASURES.keys() or any(is_reversed(run) for _, run in runs):
            rewritten |= {cell: spelled_out(shape, cell) for cell in cells}
    return rewritten, opaque


def is_reversed(run: Copies) -> bool:
    ranges = (reference for reference in run.shape.references if reference.end)
    return any(in_order(reference, run.row, at) != reference for reference in ranges for at in (run.first, run.last))


def in_order(reference: Reference, row: int, column: int) -> Reference:
    """A spreadsheet reads B5:A4 as A4:B5. The engine refuses the whole file."""
    if not reference.end:
        return reference
    (top, left), (bottom, right) = reference.start, reference.end
    if top and bottom and top.seen_from(row) > bottom.seen_from(row):
        top, bottom = bottom, top
    if left and right and left.seen_from(column) > right.seen_from(column):
        left, right = right, left
    return Reference(reference.prefix, Corner(top, left), Corner(bottom, right))


def spelled_out(shape: Shape, cell: Cell) -> str:
    """COLUMNS($B6:B6) in B6 becomes 1: the engine takes a cell that measures itself for a cycle."""
    parts = [in_order(part, cell.row, cell.column) if isinstance(part, Reference) else part for part in shape.parts]
    for at, (call, reference, close) in enumerate(zip(parts, parts[1:], parts[2:], strict=False)):
        measure = MEASURES.get(call[:-1].upper()) if isinstance(call, str) and close == ")" else None
        if measure and isinstance(reference, Reference) and (number := measure(reference.area(*cell))):
            parts[at : at + 3] = [str(number), "", ""]
    return Shape(tuple(parts)).text(cell.row, cell.column)[1:]


def saved(workbook: Workbook, cell: Cell) -> bool:
    value = workbook.value(cell)
    return bool(value) and not isinstance(value, Error)


def parses(formula: str) -> bool:
    try:
        formualizer.parse(formula)
    except NOT_A_FORMULA:
        return False
    return True
