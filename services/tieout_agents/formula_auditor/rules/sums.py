"""Totals that add up the wrong things."""

import re
from collections.abc import Iterator
from itertools import pairwise
from math import isclose

from tieout_agents.formula_auditor.rule import Flag, near, rule
from tieout_agents.formula_auditor.strips import Strip, copied_to, size
from tieout_agents.formula_auditor.subject import Subject, area_of
from tieout_agents.formula_auditor.terms import divisors_of, terms_of, with_reference
from tieout_shared.layout.stamps import YEARS
from tieout_shared.workbook import Cell
from tieout_shared.workbook.model import Copies
from tieout_shared.workbook.shapes import Corner, Index, Reference

BALANCE = re.compile(
    r"\b(closing|ending|opening|beginning)\b(?!.* (costs?|fees?|stock))|\bend of (month|period|year)|\bbalance$"
    r"|^cumulative (?!effect)|^(total )?(assets|liabilities|equity|headcount|arr|cash)$|^total (customers|users)$",
    re.IGNORECASE,
)
RATIO = re.compile(r"%|\b(margin|ratio|rate)\b", re.IGNORECASE)
NOT_A_LINE = re.compile(r"\b((sub)?totals?|of which|memo|growth|per|average|rate|ratio)\b", re.IGNORECASE)
AGGREGATES = frozenset({"SUM", "AVERAGE", "COUNT", "COUNTA"})
GROWTH = (None, "/", None, "-", "1")
WIDE = 5
"""A total that is copied over this many periods is a line of a statement."""
MOST_LINES = 20_000


def totals(subject: Subject) -> Iterator[tuple[Strip, Copies]]:
    """Runs that add up the lines that they cross. A rolling window, which moves with its formula, is none."""
    for strip in subject.strips:
        for run in strip.runs:
            adds = terms_of(run.shape) or (run.shape.functions and run.shape.functions <= AGGREGATES)
            if adds and not any(map(strip.spans_along, run.shape.references)) and not strip.is_copied_across(run):
                yield strip, run


def offsets(strip: Strip, reference: Reference) -> range:
    """The lines that a range covers, counted from the strip; none unless it is in the formula's own period."""
    first, last = (strip.across(corner) for corner in (reference.start, reference.end or reference.start))
    if reference.prefix or strip.along(reference.start) != (0, False) or not first or not last:
        return range(0)
    return range(first.seen_from(strip.index) - strip.index, last.seen_from(strip.index) - strip.index + 1)


@rule("SUM001", "formula")
def missed_line(subject: Subject) -> Iterator[Flag]:
    """A total's range stops short of a line that belongs to it.

    The line stands between the range and its total, or adjoins the range and is used nowhere else. This happens when
    a line is inserted at the edge of a range. A line that the next total adds instead is left alone.
    """
    for strip, run in totals(subject):
        ranges = [reference for reference in run.shape.references if reference.end]
        if len(run.shape.references) != 1 or not ranges or len(lines := offsets(strip, ranges[0])) < 2 or 0 in lines:
            continue
        for aside, inner in ((lines[-1] + 1, lines[-1]), (lines[0] - 1, lines[0])):
            if aside and (missed := belonging(subject, strip, run, lines, aside, inner)):
                cells = strip.cells(run.first, run.last)
                repair = copied_to(with_reference(run.shape, ranges[0], widened(strip, ranges[0], aside)), cells)
                label = subject.label(missed)
                message = f"Leaves out {near(missed, cells[0])}" + (f", “{label[:60]}”." if label else ".")
                yield Flag(cells, message, f"Use {repair[cells[0]]}.", repair=repair)
                break


def belonging(subject: Subject, strip: Strip, run: Copies, lines: range, aside: int, inner: int) -> Cell | None:
    """A cell of the line at `aside`, if that line is one more of those that the total adds up."""
    numbers = {at: v for at in range(run.first, run.last + 1) if isinstance(v := strip.value(at, aside), float)}
    if not numbers or not (any(numbers.values()) or size(run) >= WIDE):
        return None
    at = max(numbers, key=lambda at: bool(numbers[at]))
    cell, shape, neighbour = strip.cell(at, aside), strip.shape(at, aside), strip.shape(at, inner)
    read = (offsets(strip.beside(aside), reference) for _, reference in (terms_of(shape) if shape else ()))
    if any(aside + line == 0 or aside + line in lines for covered in read for line in covered):
        return None
    if is_added_later(strip, at, aside):
        return None
    if not strip.down and NOT_A_LINE.search(subject.label(cell) or ""):
        return None
    if numbers[at] and isclose(numbers[at], subject.number(strip.cell(at)), rel_tol=0.01):
        return None  # It is a total too.
    alike = (shape and shape.skeleton) == (neighbour and neighbour.skeleton)
    wide, spare = size(run) >= WIDE, not subject.is_used(cell)
    between = lines[-1] < aside < 0 or 0 < aside < lines[0]
    if between and all(strip.value(at, line) is None for line in range(min(aside, 0) + 1, max(aside, 0))):
        return cell if wide or (alike and spare) else None
    if strip.down or not subject.label(cell):
        return None
    if aside > lines[-1]:
        total, line, missed = (indent(subject, strip.cell(at, line)) for line in (0, inner, aside))
        return cell if wide and (spare or missed == line > total) else None
    heading = numbers[at] in YEARS or strip.value(at + 1, aside) == numbers[at] + 1
    smaller = abs(numbers[at]) <= abs(subject.number(strip.cell(at)))
    listed = indent(subject, cell) == indent(subject, strip.cell(at, inner)) and strip.value(at, inner) is not None
    return cell if alike and spare and smaller and listed and not heading else None


def is_added_later(strip: Strip, position: int, aside: int) -> bool:
    """Whether a total just below adds the line to this one, as equity adds a minority interest to the owners' share."""
    for below in range(1, 4):
        terms = terms_of(shape) if (shape := strip.shape(position, below)) else ()
        spans = [offsets(strip.beside(below), reference) for _, reference in terms]
        if all(any(line - below in span for span in spans) for line in (0, aside)):
            return True
    return False


def indent(subject: Subject, cell: Cell) -> tuple[int, int]:
    """Where the row's first text starts: its column, and the spaces before it."""
    row = subject.workbook.sheets[cell.sheet].rows[cell.row - 1]
    return next(((at, len(text) - len(text.lstrip())) for at, text in enumerate(row) if isinstance(text, str)), (-1, 0))


def widened(strip: Strip, reference: Reference, aside: int) -> Reference:
    side = "start" if aside < offsets(strip, reference)[0] else "end"
    corner: Corner = getattr(reference, side)
    line = strip.across(corner)
    assert line
    moved = Index(strip.index + aside if line.anchored else aside, line.anchored)
    corner = corner._replace(column=moved) if strip.down else corner._replace(row=moved)
    return reference._replace(start=corner) if side == "start" else reference._replace(end=corner)


@rule("SUM002", "formula")
def counted_twice(subject: Subject) -> Iterator[Flag]:
    """A total adds a subtotal as well as the lines of that subtotal, or adds one line twice.

    This happens when a range is dragged over a block that has subtotals of its own.
    """
    for strip, run in totals(subject):
        added = [line for sign, r in terms_of(run.shape) if sign > 0 for line in offsets(strip, r)[:MOST_LINES]]
        lines, at = set(added), run.last
        if len(lines) < 2 or 0 in lines:
            continue
        lines -= {line for sign, r in terms_of(run.shape) if sign < 0 for line in offsets(strip, r)}
        cells = strip.cells(run.first, run.last)
        if repeated := next((line for line, following in pairwise(sorted(added)) if line == following), None):
            if isinstance(strip.value(at, repeated), float):
                twice = near(strip.cell(run.first, repeated), cells[0])
                yield Flag(cells, f"Adds {twice} twice.", "Remove one of the two references.")
        elif subtotals := [line for line in sorted(lines) if is_subtotal_of(strip, at, line, lines)]:
            repair = {
                cell: run.shape.text(*cell[1:]) + "".join(f"-{near(strip.cell(at, line), cell)}" for line in subtotals)
                for at, cell in enumerate(cells, run.first)
            }
            subtotal = near(strip.cell(run.first, subtotals[0]), cells[0])
            message = f"Adds the subtotal {subtotal}, and also the lines that it is made of."
            yield Flag(cells, message, "Add either the subtotals or their lines.", repair=repair)


def is_subtotal_of(strip: Strip, position: int, line: int, lines: set[int]) -> bool:
    shape = strip.shape(position, line)
    terms = terms_of(shape) if shape else ()
    if not terms or any(sign < 0 for sign, _ in terms):
        return False
    covered = [offsets(strip.beside(line), reference) for _, reference in terms]
    parts = {line + part for lines_read in covered for part in lines_read}
    filled = {part for part in parts if isinstance(strip.value(position, part), float)}
    return all(covered) and len(parts) > 1 and bool(filled) and filled <= lines


@rule("SUM003", "formula")
def summed_balance(subject: Subject) -> Iterator[Flag]:
    """A balance or a ratio is summed over time.

    A year's cash or headcount is its last month's, and a year's margin comes from the year's totals. The line is
    recognised by its label.
    """
    stocks = {cell for name in ("cash", "debt", "arr", "customers", "headcount") for cell in subject.cells_of(name)}
    for strip in subject.strips:
        for run in strip.runs:
            terms, cell = terms_of(run.shape), strip.cell(run.first)
            if len(terms) != 1 or not strip.spans_along(terms[0][1]) or not strip.reads_itself(run.shape):
                continue
            area = area_of(terms[0][1], cell)
            last = Cell(cell.sheet, area.bottom, area.right)
            line = next((line for line, _ in subject.layout.locate(last) if line.table.transposed == strip.down), None)
            if not line or not subject.workbook.value(cell):
                continue
            if RATIO.search(line.label) and (shape := subject.workbook.shape(last)) and divisors_of(shape):
                message, fix = f"Adds up “{line.label}”, a ratio, over time.", "Compute it from the period's totals."
                yield Flag([cell], message, fix, cause=strip)
            elif BALANCE.search(line.label) or last in stocks:
                opening = re.search("open|begin", line.label, re.IGNORECASE)
                formula = f"={near(Cell(*area[:3]) if opening else last, cell)}"
                message = f"Adds up “{line.label}”, a balance, over time."
                yield Flag([cell], message, f"Use {formula}.", repair={cell: formula}, cause=strip)


@rule("SUM004", "formula")
def summed_growth(subject: Subject) -> Iterator[Flag]:
    """A total adds growth rates to amounts.

    The range was dragged over a block in which each line has its growth rate beneath it.
    """
    for strip, run in totals(subject):
        lines = [line for _, r in terms_of(run.shape) if r.end for line in offsets(strip, r)[:MOST_LINES]]
        at = min(run.first + 1, run.last)  # The first period has no growth.
        filled = [line for line in lines if isinstance(strip.value(at, line), float)]
        rates = [line for line in filled if (shape := strip.shape(at, line)) and shape.skeleton == GROWTH]
        if rates and len(rates) < len(filled):
            cells = strip.cells(run.first, run.last)
            message = f"Adds the growth rate in {near(strip.cell(at, rates[0]), cells[0])} to amounts."
            yield Flag(cells, message, "Add the lines of amounts one by one.")
