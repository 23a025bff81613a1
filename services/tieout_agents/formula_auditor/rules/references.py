"""References that point at the wrong place, or out of sight."""

import re
from collections.abc import Iterator
from operator import attrgetter

from tieout_agents.formula_auditor.rule import Flag, near, rule
from tieout_agents.formula_auditor.strips import Strip, copied_to, size
from tieout_agents.formula_auditor.subject import Subject, target_of
from tieout_agents.formula_auditor.terms import ARITHMETIC, factors_of, terms_of, with_reference
from tieout_shared.vocabulary import normalised
from tieout_shared.workbook import Cell, Error
from tieout_shared.workbook.address import MAX_COLUMN, Area
from tieout_shared.workbook.model import Copies
from tieout_shared.workbook.shapes import Corner, Index, Reference

LAGGING = re.compile(r"\b(open\w*|begin\w*|start\w*|prior|previous|last)\b")
TERMS_PER_STRAY = 5


@rule("REF001", "formula")
def lost_anchor(subject: Subject) -> Iterator[Flag]:
    """A reference to an assumption lacks its `$`, and drifts onto empty cells as the formula is copied.

    The first copy reads the assumption. The others read nothing, which counts as zero.
    """
    for strip in subject.strips:
        for run in strip.runs:
            for reference in run.shape.references if size(run) >= 4 else ():
                if drifts(subject, strip, run, reference):
                    cells = strip.cells(run.first + 1, run.last)
                    source = target_of(reference, strip.cell(run.first))
                    fixed = reference._replace(start=Corner(Index(source.row, True), Index(source.column, True)))
                    repair = copied_to(with_reference(run.shape, reference, fixed), cells)
                    yield Flag(
                        cells,
                        f"The reference to {near(source, cells[0])} has no $, so the copies read the empty cells"
                        f" {'below' if strip.down else 'beside'} it.",
                        f"Use {repair[cells[0]]}.",
                        repair=repair,
                    )
                    break


def drifts(subject: Subject, strip: Strip, run: Copies, reference: Reference) -> bool:
    place, third = strip.along(reference.start), strip.cell(run.first + 2)
    if reference.end or not place or place.anchored or not subject.is_empty(target_of(reference, third)):
        return False
    source, *others = (target_of(reference, cell) for cell in strip.cells(run.first, min(run.last, run.first + 4)))
    # A note or a unit may stand next to an assumption, and another table further on.
    if subject.is_empty(source) or not all(map(subject.is_empty, others[1:])):
        return False
    # A form that is yet to be filled in has other blanks too.
    if sum(subject.is_empty(target_of(other, third)) for other in set(run.shape.references) if not other.end) > 1:
        return False
    scales, numeric = reference in factors_of(run.shape), not isinstance(subject.workbook.value(source), str)
    if strip.down:
        return scales and numeric and place.number != 0
    if place.number != 0 and not reference.prefix:
        return True
    # A line may have an amount in its first periods only. An assumption stands alone, and scales something.
    alone = not isinstance(subject.workbook.value(source._replace(column=source.column - 1)), float)
    return scales and numeric and alone and not subject.workbook.shape(source)


@rule("REF002", "formula")
def empty_cell(subject: Subject) -> Iterator[Flag]:
    """A formula computes with a cell where there is nothing.

    The cell is in a row with no label and no numbers. The reference has usually slipped by a row,
    or lacks its sheet's name. A labelled line that is waiting for inputs is left alone.
    """
    for sheet, run in subject.runs():
        if not run.shape.functions <= ARITHMETIC or run.shape.skeleton == (None,):
            continue
        first = Cell(sheet, run.row, run.first)
        if isinstance(subject.workbook.value(first), Error):
            continue
        for reference in run.shape.references:
            target = target_of(reference, first)
            if reference.end or not subject.is_empty(target):
                continue
            if not any(subject.filled(Area(target.sheet, target.row, 1, target.row, MAX_COLUMN))):
                yield Flag(
                    list(run.cells(sheet)),
                    f"Reads {near(target, first)}, in a row that is empty.",
                    "Point it at the line that is meant, or remove the reference.",
                    cause=target[:2],
                )
                break


@rule("REF004", "formula")
def misaligned_link(subject: Subject) -> Iterator[Flag]:
    """A line is linked to the line of the same name on another sheet, but to a different period.

    The two sheets' timelines start in different columns, so every figure is early or late.
    """
    for sheet, run in subject.runs():
        terms = terms_of(run.shape)
        if len(terms) != 1 or not terms[0][1].prefix or terms[0][1].end or size(run) < 3:
            continue
        cell = Cell(sheet, run.row, run.first + 1)
        here, there = (subject.line_at(at) for at in (cell, target_of(terms[0][1], cell)))
        if not here or not there or (name := normalised(here[0].label)) != normalised(there[0].label):
            continue
        ours, theirs = here[1].period, there[1].period
        if ours[1:] == theirs[1:] and abs(ours.start - theirs.start) == ours.length and not LAGGING.search(name):
            message = f"{ours} reads {there[1].cell}, which is {theirs}."
            yield Flag(list(run.cells(sheet)), message, "Link each period to the same period.")


@rule("REF005", "formula")
def stray_term(subject: Subject) -> Iterator[Flag]:
    """A long sum of cells in its own column or row takes a term from another.

    In `=E8+E14+G34+E41+E43`, `G34` was probably clicked by mistake.
    """
    for sheet, run in subject.runs():
        terms = terms_of(run.shape)
        if len(terms) < TERMS_PER_STRAY or size(run) > 1 or any(r.prefix or r.end for _, r in terms):
            continue
        cell = Cell(sheet, run.row, run.first)
        if subject.is_copied_down(cell):
            continue
        targets = [target_of(reference, cell) for _, reference in terms]
        for noun, line in (("column", attrgetter("column")), ("row", attrgetter("row"))):
            strays = [target for target in targets if line(target) != line(cell)]
            # A balance that is carried forward reads an earlier line, or stays level with the formula.
            slipped = all(line(at) > line(cell) and at.row != cell.row and at.column != cell.column for at in strays)
            if slipped and 0 < len(strays) * TERMS_PER_STRAY <= len(terms):
                message = f"Adds {near(strays[0], cell)} to cells that are in its own {noun}."
                yield Flag([cell], message, f"Point it at the formula's own {noun}, or remove it.")


@rule("LINK001", "style")
def external_link(subject: Subject) -> Iterator[Flag]:
    """A formula reads another workbook.

    Its result is whatever that file held when the link was last refreshed, and cannot be traced from this one.
    """
    for sheet, run in subject.runs():
        if run.shape.is_external:
            fix = "Bring the figures into this workbook, with their source."
            yield Flag(list(run.cells(sheet)), "Reads another workbook.", fix, cause=sheet)


@rule("HID001", "style")
def hidden_input(subject: Subject) -> Iterator[Flag]:
    """A number on a hidden sheet, row or column feeds revenue or cash.

    A reader of the model cannot see an assumption that moves its results.
    """
    workbook = subject.workbook
    if not (workbook.has_formulas and subject.inputs.series):
        return
    for name, sheet in workbook.sheets.items():
        _, rows, columns = sheet.appearance
        if sheet.hidden or rows or columns:
            feeding = {cell for feeds in subject.feeds.values() for cell in feeds.constants() if cell.sheet == name}
            unseen = (cell for cell in feeding if sheet.hidden or cell.row in rows or cell.column in columns)
            if cells := sorted(filter(workbook.value, unseen)):
                where = "on a hidden sheet" if sheet.hidden else "in hidden rows or columns"
                yield Flag(cells, f"Numbers {where} feed the results.", "Unhide them, or move them to the inputs.")
