"""Faults that show in what the cells hold."""

from collections.abc import Hashable, Iterator

from tieout_agents.formula_auditor.rule import Flag, amount, near, rule
from tieout_agents.formula_auditor.subject import Subject, target_of
from tieout_agents.formula_auditor.terms import divisors_of
from tieout_shared.layout.stamps import YEARS
from tieout_shared.workbook import Cell, Error, Workbook
from tieout_shared.workbook.graph import CellSet
from tieout_shared.workbook.recalculation import results

REMEDIES = {
    "#DIV/0!": "Supply the divisor, or say what the result is when it is zero.",
    "#REF!": "A cell that it read was deleted. Point it at the right one.",
    "#NAME?": "Correct the name of the function or the range.",
    "#VALUE!": "One of the cells that it reads holds text. Make it a number.",
    "#N/A": "Add the value that the lookup does not find.",
    "#NUM!": "Check the arguments: the function has no answer for them.",
}
CERTAIN = ("#DIV/0!", "#REF!", "#VALUE!")
"""The errors that are the workbook's own even where we computed its results."""


@rule("ERR001", "error_value")
def error_value(subject: Subject) -> Iterator[Flag]:
    """A cell shows an error, such as `#REF!` or `#DIV/0!`.

    Only the cell where the error starts is reported, and not those that inherit it.
    """
    workbook = subject.workbook
    errors = dict(errors_in(workbook))
    failing = CellSet(errors)
    for cell, error in errors.items():
        shape = workbook.shape(cell)
        if error == "#CIRC!" or (shape and error not in shape.parts and any(failing.read_by(workbook, cell))):
            continue
        ours = workbook.recalculated and error not in CERTAIN
        divisors = (target_of(reference, cell) for reference in (divisors_of(shape) if shape else ()))
        zero = next((divisor for divisor in divisors if error == "#DIV/0!" and not workbook.value(divisor)), None)
        why = f": {near(zero, cell)} is {'empty' if subject.is_empty(zero) else 'zero'}" if zero else ""
        yield Flag(
            [cell],
            f"Gives {error} when we compute it{why}." if ours else f"Shows {error}{why}.",
            REMEDIES.get(error, "Repair the formula."),
            "warning" if ours or error == "#N/A" else "error",
            cause=(cell.sheet, error, None if error == "#REF!" else cause_of(subject, cell, zero)),
        )


def cause_of(subject: Subject, cell: Cell, zero: Cell | None) -> Hashable:
    """The copies of a formula fail together, as do all the ratios over one empty line."""
    shape = subject.workbook.shape(cell)
    moves_down = shape and not any(r.start.row and r.start.row.anchored for r in divisors_of(shape))
    return zero[:2] if zero and not (moves_down and subject.is_copied_down(cell)) else shape


def errors_in(workbook: Workbook) -> Iterator[tuple[Cell, str]]:
    """Some programs save a formula's error as text."""
    for sheet in workbook.sheets.values():
        for row, values in enumerate(sheet.rows, 1):
            if Error in map(type, values):
                yield from ((Cell(sheet.name, row, at), v.text) for at, v in enumerate(values, 1) if type(v) is Error)
        for run in sheet.all_copies():
            if str in map(type, saved := results(sheet, run)):
                yield from ((c, str(v)) for c, v in zip(run.cells(sheet.name), saved, strict=True) if v in REMEDIES)


@rule("TXT001", "formula")
def number_as_text(subject: Subject) -> Iterator[Flag]:
    """A number is stored as text inside a range that is summed or averaged.

    The cell looks like its neighbours, and the total skips it.
    """
    workbook = subject.workbook
    texts = CellSet(Cell(name, *place) for name, sheet in workbook.sheets.items() for place in sheet.typed)
    ranges = {
        reference.area(sheet, run.row, run.first, run.last)
        for sheet, run in (subject.runs() if texts.rows else ())
        if run.shape.functions & {"SUM", "AVERAGE", "SUBTOTAL"}
        for reference in run.shape.references
        if reference.end
    }
    for cell in sorted({cell for area in ranges for cell in texts.within(area)}):
        value = workbook.value(cell)
        if isinstance(value, float) and value and value not in YEARS:
            message = f"{amount(value)} is stored as text, so the total that covers it leaves it out."
            yield Flag([cell], message, "Enter it as a number.", repair={cell: value}, cause=cell[:2])


@rule("CALC002", "formula")
def missing_brackets(subject: Subject) -> Iterator[Flag]:
    """A ratio is added to an amount, because a sum lacks its brackets.

    `=A1/B1+C1` divides by `B1` alone. It is reported when all three are large amounts and the quotient is tiny beside
    what it is added to.
    """
    for sheet, run in subject.runs():
        parts = run.shape.skeleton
        operators = parts[1::2]
        if len(parts) < 5 or any(parts[::2]) or operators.count("/") != 1 or not set(operators) <= {"+", "-", "/"}:
            continue
        cell, slash = Cell(sheet, run.row, run.first), operators.index("/")
        targets = [target_of(reference, cell) for reference in run.shape.references]
        sizes = [abs(value) for value in map(subject.workbook.value, targets) if isinstance(value, float)]
        if len(sizes) < len(targets) or slash not in (0, len(operators) - 1) or sizes[slash + 1] < 1000:
            continue
        if sizes[slash] / sizes[slash + 1] < 100 and max(sizes[:slash] + sizes[slash + 2 :]) >= 10_000:
            repair = {at: bracketed(run.shape.text(at.row, at.column), slash == 0) for at in run.cells(sheet)}
            message = "Adds a ratio to an amount: the division comes before the addition."
            yield Flag(list(repair), message, f"Use {repair[cell]}.", repair=repair, cause=(sheet, run.shape))


def bracketed(formula: str, divisor: bool) -> str:
    top, _, bottom = formula[1:].partition("/")
    return f"={top}/({bottom})" if divisor else f"=({top})/{bottom}"


@rule("CALC003", "formula")
def double_minus(subject: Subject) -> Iterator[Flag]:
    """Two minus signs in a row turn a subtraction into an addition.

    `=A1--B1` adds `B1`. The `--` that turns a test into a number is left alone.
    """
    for sheet, run in subject.runs():
        parts = run.shape.skeleton
        if "-" in parts and any(parts[at : at + 4] == (None, "-", "-", None) for at in range(len(parts))):
            message = "Subtracts with two minus signs, which adds."
            yield Flag(list(run.cells(sheet)), message, "Write one minus, or a plus.", cause=(sheet, run.shape))
