"""Faults that only a recalculation shows."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import islice

from tieout_agents.formula_auditor.rule import Flag, amount, near, rule
from tieout_agents.formula_auditor.rules.values import CERTAIN
from tieout_agents.formula_auditor.subject import Subject
from tieout_agents.formula_auditor.terms import ARITHMETIC
from tieout_shared.workbook import Cell, Error, Workbook
from tieout_shared.workbook.graph import CellSet
from tieout_shared.workbook.recalculation import Recalculation

PLAIN = ARITHMETIC | {"IF", "AND", "OR", "SUMPRODUCT"}
"""Functions on which engines agree, so that a difference is the file's and not ours."""
CIRCULAR = Error("#CIRC!")
MOST_CYCLES = 20
MOST_FOLLOWED = 200
"""Cells followed from one formula, so that many long ranges do not make the search quadratic."""


@rule("CYC001", "formula")
def cycle(subject: Subject, recalculation: Recalculation) -> Iterator[Flag]:
    """Formulas depend on each other in a circle.

    Without iteration a spreadsheet shows zeros or old numbers for them. With it, the result depends on how many
    rounds were run. A loop through a branch of `IF` that is not taken is left alone.
    """
    workbook = subject.workbook
    if not recalculation.circular:
        return
    formulas = [cell for sheet, run in subject.runs() for cell in run.cells(sheet)]
    stuck = [cell for cell in formulas if recalculation.differences.get(cell, workbook.value(cell)) == CIRCULAR]
    for circle in circles(workbook, stuck or formulas):
        path = " → ".join(near(cell, circle[0]) for cell in circle[:6]) + (" → …" if len(circle) > 6 else "")
        yield Flag(
            circle,
            f"Depends on its own result: {path}." if len(circle) > 1 else "Refers to itself.",
            "Break the circle, for example by computing interest on the opening balance.",
            "warning" if workbook.settings.iterates else "error",
            cause=frozenset(map(workbook.shape, circle)) if len(circle) > 1 else circle[0].sheet,
        )


def circles(workbook: Workbook, cells: list[Cell]) -> Iterator[list[Cell]]:
    """The engine's word is confirmed by following the references."""
    among = CellSet(cells)
    reads = {cell: list(islice(among.read_by(workbook, cell), MOST_FOLLOWED)) for cell in cells}
    for cell in [cell for cell in cells if cell in reads[cell]]:
        yield [cell]
        del reads[cell]
    for _ in range(MOST_CYCLES):
        try:
            return TopologicalSorter(reads).prepare()
        except CycleError as error:
            circle: list[Cell] = error.args[1][:0:-1]
        start = circle.index(min(circle))
        yield circle[start:] + circle[:start]
        lines = {cell[:2] for cell in circle}
        reads = {cell: read for cell, read in reads.items() if cell[:2] not in lines}


@rule("CALC001", "formula")
def stale_result(subject: Subject, recalculation: Recalculation) -> Iterator[Flag]:
    """A saved result is not what its formula gives.

    The workbook was saved with calculation switched off, or was edited by a program that does not calculate. Only the
    first cells to differ are reported, and only where the formula is plain arithmetic.
    """
    workbook, differing = subject.workbook, CellSet(recalculation.differences)
    if recalculation.circular or any(
        type(v) is Error and v.text not in CERTAIN for v in recalculation.differences.values()
    ):
        return
    for cell, ours in recalculation.differences.items():
        saved, shape = workbook.value(cell), workbook.shape(cell)
        if not (isinstance(saved, float) and isinstance(ours, float) and shape and shape.functions <= PLAIN):
            continue
        if shape.is_external:
            continue
        if not any(differing.read_by(workbook, cell)):
            message = f"The saved result is {amount(saved)}, but the formula gives {amount(ours)}."
            yield Flag([cell], message, "Recalculate the workbook in full, and save it.", cause=cell.sheet)
