"""Numbers typed where a formula, or a reference, belongs."""

from collections.abc import Iterator
from itertools import pairwise

from tieout_agents.formula_auditor.rule import Flag, amount, rule
from tieout_agents.formula_auditor.strips import Strip, copied_to, size
from tieout_agents.formula_auditor.subject import Subject, target_of
from tieout_agents.formula_auditor.terms import is_number, terms_of
from tieout_shared.workbook import Cell
from tieout_shared.workbook.model import Copies
from tieout_shared.workbook.shapes import Shape

LONGEST_OVERRIDE = 3
UNITS = frozenset({0, 0.5, 1, 2, 3, 4, 6, 7, 10, 12, 24, 30, 52, 60, 100, 360, 365, 1e3, 1e5, 1e6, 1e7, 1e9})
"""Numbers that convert periods and scales, and are no assumptions."""


@rule("HARD001", "hardcode")
def typed_over(subject: Subject) -> Iterator[Flag]:
    """A number is typed over a copied formula.

    The cell no longer follows its inputs. Numbers before the first formula of a row are taken for actuals or an
    opening balance, and a column that is typed in most rows is taken for a column of inputs.
    """
    for strip in subject.strips:
        for run, first, last, enclosed in typed_after_copies(strip):
            cells = strip.cells(first, last)
            if lacks_inputs(subject, run.shape, cells[0]) and not lacks_inputs(
                subject, run.shape, strip.cell(run.last)
            ):
                continue
            repair, typed = copied_to(run.shape, cells), subject.workbook.value(cells[0])
            assert isinstance(typed, float)
            certain = enclosed and not strip.down and strip.counts[run.shape] >= 4 * len(cells)
            yield Flag(
                cells,
                f"{amount(typed)} is typed over the formula that the rest of the {strip.noun} holds.",
                f"Restore {repair[cells[0]]}, or move the number to a labelled input.",
                "error" if certain else "warning",
                repair,
                cause=(strip, run.shape) if enclosed else (strip.sheet, first),
            )


def lacks_inputs(subject: Subject, shape: Shape, cell: Cell) -> bool:
    """Where a formula would have nothing to compute from, a number has to be typed."""
    return any(subject.is_empty(target_of(reference, cell)) for reference in shape.references if not reference.end)


def typed_after_copies(strip: Strip) -> Iterator[tuple[Copies, int, int, bool]]:
    for run, following in zip(strip.runs, [*strip.runs[1:], None], strict=True):
        last = run.last
        while last - run.last <= LONGEST_OVERRIDE and strip.is_typed(last + 1):
            last += 1
        typed = last - run.last
        if not 0 < typed <= LONGEST_OVERRIDE or not run.shape.references:
            continue
        enclosed = following is not None and following.shape is run.shape and following.first == last + 1
        if following and size(run) == size(following) == 1 and strip.reads_earlier(run.shape):
            continue  # These are the lines between two subtotals.
        ends = typed == 1 and size(run) >= 4 and not strip.down and strip.value(last + 1) is None
        if (ends or (enclosed and strip.counts[run.shape] > typed + 1)) and not strip.is_input_position(run.last + 1):
            yield run, run.last + 1, last, enclosed


@rule("HARD002", "hardcode")
def plugged(subject: Subject) -> Iterator[Flag]:
    """A number is added to one copy of a formula, or to a total.

    A plug makes a figure come out right once, and hides the reason. It stays when the inputs change.
    """
    for strip in subject.strips:
        beside = {(shape.skeleton, shape.references): shape for shape in strip.counts}
        for run in strip.runs:
            *body, sign, plug = run.shape.skeleton if len(run.shape.skeleton) > 1 else ("", "")
            if sign not in ("+", "-") or not is_number(plug) or float(plug or 0) in (0, 1):
                continue
            bare = without_plug(run.shape)
            usual = beside.get((tuple(body), run.shape.references))
            copied = usual is not None and strip.counts[usual] > strip.counts[run.shape]
            totals = not strip.down and size(run) == 1 and any(reference.end for _, reference in terms_of(bare))
            if copied or totals:
                cells = strip.cells(run.first, run.last)
                repair = copied_to(bare, cells)
                where = f"the formula that the rest of the {strip.noun} holds" if copied else "a total"
                fix = f"Use {repair[cells[0]]}, and give the adjustment a line of its own."
                yield Flag(cells, f"{sign}{plug} is plugged into {where}.", fix, repair=repair)


def without_plug(shape: Shape) -> Shape:
    sign = max(place for place, part in enumerate(shape.parts) if part in ("+", "-"))
    return Shape(shape.parts[:sign], shape.names)


@rule("HARD003", "style")
def buried_constant(subject: Subject) -> Iterator[Flag]:
    """An assumption is written into a copied formula.

    A rate or a price inside a formula cannot be seen, changed in one place or stressed. Numbers that convert periods
    and scales, such as 12 and 1,000, are left alone.
    """
    seen: set[tuple[str, Shape]] = set()
    for sheet, run in subject.runs():
        if size(run) >= 3 and run.shape.references and (sheet, run.shape) not in seen:
            seen.add((sheet, run.shape))
            if numbers := ", ".join(dict.fromkeys(assumed_numbers(run.shape))):
                yield Flag(
                    [next(run.cells(sheet))],
                    f"The formula, and its copies, have {numbers} written into them.",
                    "Put the number in a labelled input cell, and refer to that.",
                    "info",
                    cause=(sheet, numbers),
                )


def assumed_numbers(shape: Shape) -> Iterator[str]:
    for before, (part, after) in zip(("", *shape.skeleton), pairwise((*shape.skeleton, "")), strict=False):
        if part and is_number(part) and {before, after} & {"*", "/", "+", "-", "%"}:
            if after == "%" and part != "100":
                yield f"{part}%"
            elif float(part) not in UNITS:
                yield part
