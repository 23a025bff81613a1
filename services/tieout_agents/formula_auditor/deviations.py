"""Finds the formulas that differ from the copies around them, and leaves out the differences that are by design."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from tieout_agents.formula_auditor.strips import Strip, size
from tieout_agents.formula_auditor.subject import Subject, area_of, target_of
from tieout_agents.formula_auditor.terms import is_number, terms_of
from tieout_shared.workbook import Cell
from tieout_shared.workbook.model import Copies
from tieout_shared.workbook.shapes import Reference, Shape

Kind = Literal["range", "spare range", "period", "line", "terms", "other"]
Slot = tuple[int, Literal["sheet", "across", "along"]]
"""Which of a formula's references differs, and how."""

WIDEST_GAP = 4
"""Copies may stand this far apart, with spacer or percentage columns between them."""


@dataclass(frozen=True)
class Deviation:
    strip: Strip
    run: Copies
    usual: Shape
    kind: Kind
    enclosed: bool
    """The usual formula stands on both sides."""
    left_out: list[Cell]
    """The numbers that only the usual formula would read."""

    @property
    def cells(self) -> list[Cell]:
        return self.strip.cells(self.run.first, self.run.last)


@lru_cache(maxsize=1)
def deviations_in(subject: Subject) -> list[Deviation]:
    return [found for strip in subject.strips if len(strip.counts) > 1 for found in deviations_along(subject, strip)]


def deviations_along(subject: Subject, strip: Strip) -> Iterator[Deviation]:
    steps: Counter[Slot] = Counter(
        slot for pair in {frozenset((a.shape, b.shape)) for a, b in pairwise(strip.runs)} for slot in slots(strip, *pair)
    )
    for number, run in enumerate(strip.runs):
        if strip.down and any(strip.shape(run.first, aside) is run.shape for aside in (-1, 1)):
            continue
        for other in models_for(strip, number):
            if found := compared(subject, strip, number, other, steps):
                yield found
                break


def models_for(strip: Strip, number: int) -> list[Copies]:
    """The runs nearby whose formula is more common in the strip, nearest first."""
    run = strip.runs[number]
    nearby = strip.runs[max(number - WIDEST_GAP, 0) : number + WIDEST_GAP + 1]
    common = [other for other in nearby if strip.counts[other.shape] > strip.counts[run.shape]]
    return sorted((other for other in common if gap(run, other) <= WIDEST_GAP), key=lambda other: gap(run, other))


def gap(one: Copies, other: Copies) -> int:
    return max(other.first - one.last, one.first - other.last)


def slots(strip: Strip, one: Shape, other: Shape | None = None) -> set[Slot]:
    """How two formulas differ, if only in their references."""
    found: set[Slot] = set()
    if other and one.skeleton == other.skeleton:
        for place, (a, b) in enumerate(zip(one.references, other.references, strict=True)):
            for x, y in ((a.start, b.start), (a.end or a.start, b.end or b.start)):
                found |= {(place, "across")} if strip.across(x) != strip.across(y) else set()
                found |= {(place, "along")} if strip.along(x) != strip.along(y) else set()
            found |= {(place, "sheet")} if a.sheet != b.sheet else set()
    return found


def compared(subject: Subject, strip: Strip, number: int, model: Copies, steps: Counter[Slot]) -> Deviation | None:
    run, usual = strip.runs[number], model.shape
    cell = strip.cell(run.first)
    ours, theirs = ([area_of(reference, cell) for reference in shape.references] for shape in (run.shape, usual))
    if not ours or not theirs or min(min(area[1:]) for area in theirs) < 1:
        return None
    before, after = strip.runs[max(number - 1, 0) : number], strip.runs[number + 1 : number + 2]
    enclosed = [other.shape for other in before + after if gap(run, other) <= 2] == [usual, usual]
    differing = slots(strip, run.shape, usual)
    if differing and ours != theirs:
        pairs = [(run.shape.references[place], usual.references[place]) for place in {place for place, _ in differing}]
        if all(is_resized(strip, *pair, cell) for pair in pairs):
            return resized(subject, strip, run, model, enclosed)
        stepping = any(steps[slot] > 1 for slot in differing)
        kind = None if stepping and not enclosed else moved(subject, strip, run, model, pairs, enclosed)
    elif run.shape.skeleton != usual.skeleton:
        kind = rewritten(subject, strip, run, model, enclosed)
    else:
        return None
    if not kind or is_by_design(strip, run, model):
        return None
    return Deviation(strip, run, usual, kind, enclosed, [])


def is_by_design(strip: Strip, run: Copies, model: Copies) -> bool:
    """A totals column, the first forecast, or something that happens once a quarter or a year."""
    edge = (model.last, run.first) if model.first < run.first else (run.last, model.first)
    if size(run) == 1 and strip.counts[run.shape] > 1:
        return True
    return strip.changes_everywhere(*edge) or (strip.down and size(run) == 1 and is_total(strip, run))


def is_total(strip: Strip, run: Copies) -> bool:
    return strip.reads_itself(run.shape) and bool(terms_of(run.shape))


def is_resized(strip: Strip, one: Reference, other: Reference, cell: Cell) -> bool:
    """Two overlapping ranges that cross the strip, and cover different lines."""
    if not (one.end and other.end) or one.sheet != other.sheet or strip.spans_along(one) or strip.spans_along(other):
        return False
    a, b = area_of(one, cell), area_of(other, cell)
    return a.top <= b.bottom and b.top <= a.bottom and a.left <= b.right and b.left <= a.right


def resized(subject: Subject, strip: Strip, run: Copies, model: Copies, enclosed: bool) -> Deviation | None:
    def numbers(shape: Shape, cell: Cell) -> set[Cell]:
        read = (near for reference in shape.references for near in subject.filled(area_of(reference, cell)))
        return {near for near in read if isinstance(subject.workbook.value(near), float)}

    left_out: list[Cell] = []
    harmless = True
    for cell in strip.cells(run.first, run.last):
        ours, theirs = numbers(run.shape, cell), numbers(model.shape, cell)
        left_out += sorted(theirs - ours)
        harmless = harmless and ours == theirs
    if strip.counts[model.shape] < 2:
        return None
    return Deviation(strip, run, model.shape, "spare range" if harmless else "range", enclosed, left_out)


def moved(
    subject: Subject, strip: Strip, run: Copies, model: Copies, pairs: list[tuple[Reference, Reference]], enclosed: bool
) -> Kind | None:
    """The formula is the usual one, but for where some of its references point."""
    cell, opens = strip.cell(run.first), not any(o.shape is model.shape for o in strip.runs if o.first < run.first)
    if any(subject.is_empty(target_of(usual, cell)) for _, usual in pairs if not usual.end):
        return None
    if len(pairs) > 1 and not enclosed:
        return None
    if all(ours.sheet == usual.sheet and strip.across(ours.start) == strip.across(usual.start) for ours, usual in pairs):
        if any(strip.spans_along(ours) and not enclosed for ours, _ in pairs):
            return None
        return "period" if not opens and gap(run, model) == 1 and strip.shape(run.first - 1) is model.shape else None
    return None if opens and looks_back(strip, model.shape) else "line" if enclosed or not opens else None


def looks_back(strip: Strip, shape: Shape) -> bool:
    places = (strip.along(reference.start) for reference in shape.references)
    return any(place and not place.anchored and place.number < 0 for place in places)


def rewritten(subject: Subject, strip: Strip, run: Copies, model: Copies, enclosed: bool) -> Kind | None:
    """The formula is another one. That counts between copies, or where a sum gains, loses or turns a term."""
    cell, usual = strip.cell(run.first), model.shape
    if [part for part in run.shape.skeleton if not is_number(part)] == [p for p in usual.skeleton if not is_number(p)]:
        return None
    if strip.reads_itself(run.shape) and not strip.reads_itself(usual):
        return None
    if terms_of(run.shape) and terms_of(usual):
        ours, theirs = (signed_cells(subject, shape, cell) for shape in (run.shape, usual))
        if ours == theirs:
            return None
        if ours & theirs and gap(run, model) == 1 and not looks_back(strip, usual) and strip.counts[usual] >= 3:
            return "terms"
    return "other" if enclosed and size(run) <= 2 and strip.counts[usual] >= 4 else None


def signed_cells(subject: Subject, shape: Shape, cell: Cell) -> set[tuple[int, Cell]]:
    return {(sign, near) for sign, reference in terms_of(shape) for near in subject.filled(area_of(reference, cell))}
