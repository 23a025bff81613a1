"""Each rule is a function from a workbook to findings."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from tieout_contracts.findings import Finding
from tieout_shared.workbook import Cell, Error, Workbook
from tieout_shared.workbook.shapes import Reference

CYCLE_SEARCH_LIMIT = 20_000


def error_values(workbook: Workbook) -> Iterator[Finding]:
    """ERR001: cells that show an error."""
    for sheet in workbook.sheets.values():
        for row, values in enumerate(sheet.rows, 1):
            if Error in map(type, values):
                errors = {Cell(sheet.name, row, at): v.text for at, v in enumerate(values, 1) if isinstance(v, Error)}
                yield Finding(
                    code="ERR001",
                    category="error_value",
                    severity="error",
                    cells=tuple(map(str, errors)),
                    message=f"Shows {', '.join(sorted(set(errors.values())))}.",
                    fix="Repair the reference or the division that fails.",
                )


def overwritten_formulas(workbook: Workbook) -> Iterator[Finding]:
    """HARD001: numbers typed between copies of one formula."""
    for sheet in workbook.sheets.values():
        for row, runs in sheet.copies.items():
            for left, right in pairwise(runs):
                gap = range(left.last + 1, right.first)
                typed = 0 < len(gap) <= 2 and all(isinstance(sheet.value(row, at), float) for at in gap)
                if typed and left.shape is right.shape and left.last - left.first + right.last - right.first >= 2:
                    yield Finding(
                        code="HARD001",
                        category="hardcode",
                        severity="error",
                        cells=tuple(str(Cell(sheet.name, row, at)) for at in gap),
                        message="A number is typed over the formula that the rest of the row holds.",
                        fix=f"Restore {left.shape.text(row, gap[0])}.",
                    )


def cycles(workbook: Workbook) -> Iterator[Finding]:
    """CYC001: a formula that depends on its own result through single-cell references."""
    runs = [(sheet.name, run) for sheet in workbook.sheets.values() for run in sheet.all_copies()]
    if sum(run.last - run.first + 1 for _, run in runs) > CYCLE_SEARCH_LIMIT:
        # A run that reads only earlier cells of its own sheet cannot start a cycle, and most runs are such.
        runs = [(name, run) for name, run in runs if not all(map(looks_left, run.shape.references))]
    graph = {
        Cell(name, run.row, column): [
            Cell(*reference.area(name, run.row, column)[:3]) for reference in run.shape.references if not reference.end
        ]
        for name, run in runs
        for column in range(run.first, run.last + 1)
    }
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        yield Finding(
            code="CYC001",
            category="formula",
            severity="error",
            cells=tuple(map(str, error.args[1][1:])),
            message="These formulas depend on each other in a circle.",
            fix="Compute one of them from the opening balance instead.",
        )


def looks_left(reference: Reference) -> bool:
    column = reference.start.column
    return not reference.prefix and column is not None and not column.anchored and column.number < 0


RULES = (error_values, overwritten_formulas, cycles)
