"""Formulas that differ from the copies around them."""

from collections.abc import Iterator

from tieout_agents.formula_auditor.deviations import Deviation, Kind, deviations_in
from tieout_agents.formula_auditor.rule import Flag, near, rule
from tieout_agents.formula_auditor.strips import copied_to
from tieout_agents.formula_auditor.subject import Subject
from tieout_contracts.findings import Severity

CONCLUSIVE_COPIES = 5


def of_kind(subject: Subject, *kinds: Kind) -> Iterator[Deviation]:
    return (deviation for deviation in deviations_in(subject) if deviation.kind in kinds)


def flag(deviation: Deviation, fault: str, severity: Severity = "warning") -> Flag:
    strip, cells = deviation.strip, deviation.cells
    repair = copied_to(deviation.usual, cells)
    slipped = deviation.kind in ("range", "line", "period") and deviation.enclosed and len(cells) == 1
    return Flag(
        cells,
        fault.replace("{rest}", f"the rest of the {strip.noun}"),
        f"Use {repair[cells[0]]}.",
        "error" if slipped and strip.counts[deviation.usual] >= CONCLUSIVE_COPIES and not strip.down else severity,
        repair,
        cause=(strip, deviation.run.shape),
    )


@rule("PAT001", "formula")
def broken_pattern(subject: Subject) -> Iterator[Flag]:
    """A formula breaks the pattern of its row or column.

    It reads another line than the copies beside it, adds other terms, or is another formula altogether. Such a cell
    is usually an edit that was not copied along. An opening period, a totals column, the first forecast period, the
    subtotal of a section and a formula that recurs each quarter or year are left alone.
    """
    faults: dict[Kind, str] = {
        "line": "Reads a different line from {rest}.",
        "terms": "Adds up different cells from {rest}.",
        "other": "Differs from the formula on both sides of it.",
    }
    return (flag(deviation, faults[deviation.kind]) for deviation in of_kind(subject, *faults))


@rule("PAT002", "formula")
def uneven_range(subject: Subject) -> Iterator[Flag]:
    """A range covers other numbers than the same range in the formulas beside it.

    This happens when a line is added and only some of the totals are extended.
    """
    for deviation in of_kind(subject, "range"):
        missed = [near(cell, deviation.cells[0]) for cell in deviation.left_out]
        fault = f"Leaves out {missed[0]}, unlike {{rest}}." if missed else "Takes in numbers that {rest} leaves out."
        yield flag(deviation, fault)


@rule("PAT003", "formula")
def uneven_spare_range(subject: Subject) -> Iterator[Flag]:
    """A range differs from the same range in the formulas beside it, by cells that hold no number.

    The result is right today. It goes wrong in some periods only, once a number is entered in those cells. A spacer,
    which is a row or column with nothing in it, is left alone.
    """
    fault = "Covers a different range from {rest}. The cells in question hold no number yet."
    return (flag(deviation, fault, "info") for deviation in of_kind(subject, "spare range"))


@rule("REF003", "formula")
def wrong_period(subject: Subject) -> Iterator[Flag]:
    """A formula reads a different period from the copies beside it.

    For example, one month's cash flow adds the previous month's depreciation.
    """
    fault = "Reads a different period, or position, from {rest}."
    return (flag(deviation, fault) for deviation in of_kind(subject, "period"))
