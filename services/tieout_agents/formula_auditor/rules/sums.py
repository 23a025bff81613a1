"""Totals that add up the wrong things."""

import re
from collections.abc import Iterator

from tieout_agents.formula_auditor.rule import Flag, amount, near, rule
from tieout_agents.formula_auditor.strips import Strip, copied_to, size
from tieout_agents.formula_auditor.subject import Subject, area_of
from tieout_agents.formula_auditor.terms import terms_of, with_reference
from tieout_shared.workbook import Cell
from tieout_shared.workbook.model import Copies
from tieout_shared.workbook.shapes import Corner, Index, Reference, Shape

BALANCE = re.compile(
    r"\b(closing|ending|opening|beginning|cumulative)\b(?!.* (costs?|fees?|stock))|\bbalance$|\bend of (month|period|year)"
    r"|^(total )?(assets|liabilities|equity|headcount|arr)$|^(total |active )(customers|users|subscribers)$|^cash$",
    re.IGNORECASE,
)
RATIO = re.compile(r"%|\b(margin|ratio|rate)\b", re.IGNORECASE)
NOT_A_LINE = re.compile(r"\b((sub)?totals?|of which|memo|growth|per|average)\b|%", re.IGNORECASE)


def totals(subject: Subject) -> Iterator[tuple[Strip, Copies]]:
    """Runs that add up the lines that they cross. A rolling window, which moves with its formula, is none."""
    for strip in subject.strips:
        for run in strip.runs:
            terms = terms_of(run.shape)
            if terms and not any(strip.spans_along(r) for _, r in terms) and not strip.is_copied_across(run):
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
    a line is inserted at the edge of a range.
    """
    for strip, run in totals(subject):
        ranges = [reference for reference in run.shape.references if reference.end]
        if len(run.shape.references) != 1 or not ranges or len(lines := offsets(strip, ranges[0])) < 2 or 0 in lines:
            continue
        for aside, inner in ((lines[-1] + 1, lines[-1]), (lines[0] - 1, lines[0])):
            if aside and (missed := belonging(subject, strip, run, lines, aside, inner)):
                cells = strip.cells(run.first, run.last)
                repair = copied_to(with_reference(run.shape, ranges[0], widened(strip, ranges[0], aside)), cells)
                value, label = subject.workbook.value(missed), subject.label(missed)
                what = ", ".join(filter(None, (label and f"“{label}”", isinstance(value, float) and amount(value))))
                message = f"Leaves out {near(missed, cells[0])}" + (f" ({what})." if what else ".")
                yield Flag(cells, message, f"Use {repair[cells[0]]}.", repair=repair)
                break


def belonging(subject: Subject, strip: Strip, run: Copies, lines: range, aside: int, inner: int) -> Cell | None:
    """A cell of the line at `aside`, if that line is one more of those that the total adds up."""
    numbers = [at for at in range(run.first, run.last + 1) if isinstance(strip.value(at, aside), float)]
    at = next((at for at in numbers if strip.value(at, aside)), numbers[0] if numbers else None)
    if at is None:
        return None
    cell, shape = strip.cell(at, aside), strip.shape(at, aside)
    if shape and any(set(offsets(strip, r)) & {line - aside for line in (*lines, 0)} for _, r in terms_of(shape)):
        return None
    if not strip.down and NOT_A_LINE.search(subject.label(cell) or ""):
        return None
    alike = shape is strip.shape(at, inner) or (shape and (other := strip.shape(at, inner)) and shape.skeleton == other.skeleton)
    between = lines[-1] < aside < 0 or 0 < aside < lines[0]
    if between:
        adjoins = all(strip.value(at, line) is None for line in range(min(aside, 0) + 1, max(aside, 0)))
        return cell if (adjoins and (alike or size(run) > 2)) or not subject.is_read(cell) else None
    value = strip.value(at, aside)
    heading = not shape and isinstance(value, float) and (1990 <= value <= 2100 or strip.value(at + 1, aside) == value + 1)
    wanted = alike and not heading and not subject.is_read(cell) and strip.value(at, inner) is not None
    return cell if wanted and not strip.down and subject.label(cell) else None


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
        if len(set(added)) < len(added):
            repeated = next(line for number, line in enumerate(sorted(added)) if line == sorted(added)[number - 1])
            if isinstance(strip.value(at, repeated), float):
                twice = near(strip.cell(run.first, repeated), cells[0])
                yield Flag(cells, f"Adds {twice} twice.", "Remove one of the two references.")
        elif subtotals := [line for line in sorted(lines) if is_subtotal_of(strip, at, line, lines)]:
            repair = {
                strip.cell(position): strip.shape(position).text(*strip.cell(position)[1:])  # type: ignore[union-attr]
                + "".join(f"-{near(strip.cell(position, line), cells[0])}" for line in subtotals)
                for position in range(run.first, run.last + 1)
            }
            subtotal = near(strip.cell(run.first, subtotals[0]), cells[0])
            message = f"Adds the subtotal {subtotal}, and also the lines that it is made of."
            yield Flag(cells, message, "Add either the subtotals or their lines.", repair=repair)


MOST_LINES = 20_000


def is_subtotal_of(strip: Strip, position: int, line: int, lines: set[int]) -> bool:
    shape = strip.shape(position, line)
    terms = terms_of(shape) if shape else ()
    if not terms or any(sign < 0 for sign, _ in terms):
        return False
    there = Strip(strip.sheet, strip.down, strip.index + line, [])
    covered = [offsets(there, reference) for _, reference in terms]
    parts = {line + part for lines_read in covered for part in lines_read}
    return all(covered) and len(parts) > 1 and {p for p in parts if strip.value(position, p) is not None} <= lines


@rule("SUM003", "formula")
def summed_balance(subject: Subject) -> Iterator[Flag]:
    """A balance or a ratio is summed over time.

    A year's cash or headcount is its last month's, and a year's margin comes from the year's totals. The line is
    recognised by its label.
    """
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
            if RATIO.search(line.label) and is_quotient(subject.workbook.shape(last)):
                message, fix = f"Adds up “{line.label}”, a ratio, over time.", "Compute it from the period's totals."
                yield Flag([cell], message, fix, cause=strip)
            elif BALANCE.search(line.label):
                opening = re.search("open|begin", line.label, re.IGNORECASE)
                formula = f"={near(Cell(*area[:3]) if opening else last, cell)}"
                message = f"Adds up “{line.label}”, a balance, over time."
                yield Flag([cell], message, f"Use {formula}.", repair={cell: formula}, cause=strip)


def is_quotient(shape: Shape | None) -> bool:
    return shape is not None and any(shape.skeleton[at : at + 2] == ("/", None) for at in range(len(shape.skeleton)))
