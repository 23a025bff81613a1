"""Finds the formulas that differ from the copies around them, and leaves out the differences that are by design."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, pairwise
from math import isclose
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
    changes = {frozenset((a.shape, b.shape)) for a, b in pairwise(strip.runs) if a.shape is not b.shape}
    steps = Counter(slot for pair in changes for slot in slots(strip, *pair))
    for number, run in enumerate(strip.runs):
        if not (strip.down and strip.is_copied_across(run)):
            pairs = (Pair(subject, strip, number, model) for model in models_for(strip, number))
            yield from islice(filter(None, (pair.deviation(steps) for pair in pairs)), 1)


def models_for(strip: Strip, number: int) -> list[Copies]:
    """The runs nearby whose formula is at least as common in the strip, nearest first."""
    run = strip.runs[number]
    nearby = strip.runs[max(number - WIDEST_GAP, 0) : number + WIDEST_GAP + 1]
    common = [
        o for o in nearby if o.shape is not run.shape and strip.counts[o.shape] >= max(strip.counts[run.shape], 2)
    ]
    return sorted((other for other in common if gap(run, other) <= WIDEST_GAP), key=lambda other: gap(run, other))


def gap(one: Copies, other: Copies) -> int:
    return max(other.first - one.last, one.first - other.last)


def slots(strip: Strip, one: Shape, other: Shape) -> set[Slot]:
    """How two formulas differ, if only in their references."""
    found: set[Slot] = set()
    if one.skeleton == other.skeleton:
        for place, (a, b) in enumerate(zip(one.references, other.references, strict=True)):
            for x, y in ((a.start, b.start), (a.end or a.start, b.end or b.start)):
                found |= {(place, "across")} if strip.across(x) != strip.across(y) else set()
                found |= {(place, "along")} if strip.along(x) != strip.along(y) else set()
            found |= {(place, "sheet")} if a.sheet != b.sheet else set()
    return found


def looks_back(strip: Strip, reference: Reference) -> bool:
    return not reference.prefix and strip.along(reference.start) == (-1, False)


class Pair:
    """A run, and a run nearby that may show what it should hold."""

    def __init__(self, subject: Subject, strip: Strip, number: int, model: Copies) -> None:
        self.subject, self.strip, self.run, self.model = subject, strip, strip.runs[number], model
        self.ours, self.usual, self.cell = self.run.shape, model.shape, strip.cell(self.run.first)
        beside = strip.runs[max(number - 1, 0) : number + 2]
        self.enclosed = [o.shape for o in beside if gap(self.run, o) <= 2] == [self.usual, self.ours, self.usual]
        self.opens = strip.starts[self.usual] > self.run.first

    def deviation(self, steps: Counter[Slot]) -> Deviation | None:
        """`steps` counts how the strip's formulas change. A change that recurs is a progression, not a slip."""
        strip, ours, usual = self.strip, self.ours, self.usual
        read, due = ([area_of(reference, self.cell) for reference in shape.references] for shape in (ours, usual))
        if not read or not due or min(min(area[1:]) for area in due) < 1:
            return None
        if self.totals_a_section():
            return None
        differing = slots(strip, ours, usual)
        pairs = [(ours.references[place], usual.references[place]) for place in {place for place, _ in differing}]
        if differing and read != due and all(self.is_resized(*pair) for pair in pairs):
            return self.resized()
        if strip.counts[usual] == strip.counts[ours] or self.is_equivalent():
            return None
        if ours.skeleton != usual.skeleton:
            kind = self.rewritten()
        elif read != due and (self.enclosed or all(steps[slot] <= 1 for slot in differing)):
            kind = self.moved(pairs)
        else:
            return None
        return Deviation(strip, self.run, usual, kind, self.enclosed, []) if kind and not self.is_by_design() else None

    def totals_a_section(self) -> bool:
        """Sections differ in length, so a lone subtotal is no model for a column. One may stand beside its lines."""
        strip, ours, usual = self.strip, self.ours, self.usual
        if not (strip.down and terms_of(ours) and terms_of(usual)):
            return False
        if any(map(strip.spans_along, usual.references)):
            return strip.reads_itself(usual) and size(self.model) == 1
        return any(map(strip.spans_along, ours.references)) and not strip.reads_itself(ours)

    def is_by_design(self) -> bool:
        """A totals column, the first forecast, or something that happens once a quarter or a year."""
        strip, run, model = self.strip, self.run, self.model
        edge = (model.last, run.first) if model.first < run.first else (run.last, model.first)
        recurs = strip.counts[run.shape] > 1 or strip.recurs_across(run)
        return (size(run) == 1 and recurs) or strip.changes_everywhere(*edge)

    def is_resized(self, one: Reference, other: Reference) -> bool:
        """Two overlapping ranges that cross the strip, and cover different lines. `SUM(C9)` counts as a range."""
        ranges = other.end and (one.end or self.ours.skeleton == ("SUM(", None, ")"))
        if not ranges or one.sheet != other.sheet or any(map(self.strip.spans_along, (one, other))):
            return False
        a, b = area_of(one, self.cell), area_of(other, self.cell)
        return a.top <= b.bottom and b.top <= a.bottom and a.left <= b.right and b.left <= a.right

    def resized(self) -> Deviation | None:
        strip, run = self.strip, self.run
        ours, usual = (self.numbers(shape, strip.cells(run.first, run.last)) for shape in (self.ours, self.usual))
        lines = [sum(area_of(r, self.cell).size for r in shape.references) for shape in (self.ours, self.usual)]
        # Where the two are equally common, the shorter range is the one that was not extended.
        if strip.counts[self.ours] == strip.counts[self.usual] and lines[0] >= lines[1]:
            return None
        if ours == usual and self.differs_by_spacers():
            return None
        kind: Kind = "spare range" if ours == usual else "range"
        return Deviation(strip, run, self.usual, kind, self.enclosed, sorted(usual - ours))

    def differs_by_spacers(self) -> bool:
        """No number will be entered in a line that has no label."""
        ours, usual = (self.lines(shape) for shape in (self.ours, self.usual))
        return all(self.subject.is_spacer(*line, column=self.strip.down) for line in ours ^ usual)

    def lines(self, shape: Shape) -> set[tuple[str, int]]:
        """The rows that a formula in a row reads, or the columns that one in a column reads."""
        areas = [area_of(reference, self.cell) for reference in shape.references]
        if self.strip.down:
            return {(area.sheet, column) for area in areas for column in range(area.left, area.right + 1)}
        return {(area.sheet, row) for area in areas for row in self.subject.rows_of(area)}

    def numbers(self, shape: Shape, cells: list[Cell]) -> set[Cell]:
        areas = (area_of(reference, cell) for cell in cells for reference in shape.references)
        return {number for area in areas for number in self.subject.numbers(area)}

    def terms(self, shape: Shape) -> set[tuple[int, Cell]]:
        return {(sign, at) for sign, r in terms_of(shape) for at in self.subject.numbers(area_of(r, self.cell))}

    def is_equivalent(self) -> bool:
        """Two ways to write one sum or product, or a corner that adds across what the others add down."""
        if not (terms_of(self.ours) and terms_of(self.usual)):
            product = {*self.ours.skeleton, *self.usual.skeleton} == {None, "*"}
            return product and Counter(self.ours.references) == Counter(self.usual.references)
        due, value = self.terms(self.usual), self.subject.workbook.value(self.cell)
        if any(map(self.strip.spans_along, self.ours.references)) and isinstance(value, float):
            return isclose(value, sum(sign * self.subject.number(at) for sign, at in due), abs_tol=0.5) or not due
        return bool(due) and self.terms(self.ours) == due

    def moved(self, pairs: list[tuple[Reference, Reference]]) -> Kind | None:
        """The formula is the usual one, but for where some of its references point."""
        strip = self.strip
        if any(strip.spans_along(a) != strip.spans_along(b) for a, b in pairs):
            return "terms" if terms_of(self.ours) and strip.reads_itself(self.ours) and not self.opens else None
        there = strip.cell(self.model.last if self.model.first < self.run.first else self.model.first)
        for reference in (usual for _, usual in pairs if not usual.end):
            if self.subject.is_empty(target_of(reference, self.cell)) > self.subject.is_empty(
                target_of(reference, there)
            ):
                return None
        if not self.enclosed and (len(pairs) > 1 or self.carries_on()):
            return None
        if all(a.sheet == b.sheet and strip.across(a.start) == strip.across(b.start) for a, b in pairs):
            # An opening period has less to look back on than the others, never more.
            lags = looks_back(strip, pairs[0][0]) and not looks_back(strip, pairs[0][1]) and size(self.run) == 1
            follows = lags if self.opens else strip.shape(self.run.first - 1) is self.usual
            return "period" if follows and (self.enclosed or not strip.spans_along(pairs[0][0])) else None
        return None if self.opens else "line"

    def carries_on(self) -> bool:
        """It starts from the strip's own earlier cells, as a forecast or a total does."""
        return self.strip.reads_earlier(self.ours) and not self.strip.reads_earlier(self.usual)

    def rewritten(self) -> Kind | None:
        """The formula is another one. That counts between copies, or where a sum gains, loses or turns a term."""
        strip, run, ours, usual = self.strip, self.run, self.ours, self.usual
        if [part for part in ours.skeleton if not is_number(part)] == [p for p in usual.skeleton if not is_number(p)]:
            return None
        if self.carries_on() or (self.opens and (size(run) == 1 or strip.reads_earlier(usual))):
            return None
        if self.terms(ours) & self.terms(usual) and gap(run, self.model) == 1 and strip.counts[usual] >= 3:
            return "terms"
        related = not set(ours.references).isdisjoint(usual.references)
        return "other" if self.enclosed and size(run) <= 2 and (related or strip.counts[usual] >= 4) else None
