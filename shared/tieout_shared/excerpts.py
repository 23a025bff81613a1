"""Cuts the cells that a report cites out of its workbook, with their neighbours, labels and headings."""

from collections.abc import Iterator
from datetime import date
from itertools import islice

from tieout_contracts.audits.review import Report
from tieout_contracts.excerpts import Excerpt
from tieout_shared.display import number
from tieout_shared.ranges import cells_of, first_cell
from tieout_shared.workbook import Cell, Error, Sheet, Workbook
from tieout_shared.workbook.address import column_letters

MOST_CELLS, MOST_FORMULAS, CELLS_OF_A_FINDING, LONGEST_TEXT = 2000, 400, 12, 300
ROWS_AROUND, COLUMNS_AROUND, HEADING_SEARCH, LABEL_SEARCH = 1, 2, 200, 12


def with_excerpts(report: Report, workbook: Workbook) -> Report:
    cited = [cell for cell in map(Cell.parse, islice(dict.fromkeys(citations(report)), MOST_CELLS)) if cell]
    by_sheet: dict[str, list[Cell]] = {}
    for cell in cited:
        if cell.sheet in workbook.sheets:
            by_sheet.setdefault(cell.sheet, []).append(cell)
    explained = set(cited[:MOST_FORMULAS])
    excerpts = {name: excerpt(workbook, name, cells, explained) for name, cells in by_sheet.items()}
    return report.model_copy(update={"excerpts": excerpts})


def citations(report: Report) -> Iterator[str]:
    """What a reader most needs comes first, since the excerpts are bounded."""
    series = [cells_of(line) for line in report.inputs.series.values()]
    drivers = report.sensitivity.drivers if report.sensitivity else ()
    items = report.checklist.items if report.checklist else ()
    figures = report.position.figures.values() if report.position else ()
    groups = [
        *(issue.cells[:CELLS_OF_A_FINDING] for issue in report.gate.issues),
        *([first_cell(choice.cells) for choice in issue.choices] for issue in report.gate.issues),
        [fact.cell for fact in report.inputs.facts.values()],
        [driver.cell for driver in drivers],
        *(cells[:1] for cells in series),
        *(item.cells[:CELLS_OF_A_FINDING] for item in items),
        *(finding.cells[:1] for finding in report.findings[:100]),
        *(figure.cells for figure in figures),
        *(cells[:CELLS_OF_A_FINDING] for cells in series),
        *(finding.cells[:CELLS_OF_A_FINDING] for finding in report.findings),
        *(series if report.editing else ()),
    ]
    return (cell for group in groups for cell in group)


def excerpt(workbook: Workbook, name: str, cited: list[Cell], explained: set[Cell]) -> Excerpt:
    sheet = workbook.sheets[name]
    columns: dict[int, set[int]] = {}
    for _, row, column in cited:
        columns.setdefault(row, set()).update(range(max(column - COLUMNS_AROUND, 1), column + COLUMNS_AROUND + 1))
    headings = {row: heading_row(sheet, row, column) for row, column in {c.row: c.column for c in cited}.items()}
    shown: dict[int, set[int]] = {}
    for row, near in columns.items():
        for other in (*range(max(row - ROWS_AROUND, 1), row + ROWS_AROUND + 1), headings[row] or row):
            shown.setdefault(other, set()).update(near)
    labels = {row: label_column(sheet, row) for row in shown}
    return Excerpt(
        values={
            f"{column_letters(column)}{row}": text_of(sheet, row, column)
            for row in sorted(shown)
            for column in sorted({labels[row], *shown[row]} - {0})
        },
        formulas={
            f"{column_letters(cell.column)}{cell.row}": formula[:LONGEST_TEXT] + "…" * (len(formula) > LONGEST_TEXT)
            for cell in cited
            if cell in explained and (formula := workbook.formula(cell))
        },
        labels=labels,
        headings={row: heading for row, heading in headings.items() if heading},
    )


def heading_row(sheet: Sheet, row: int, column: int) -> int | None:
    """The nearest row above with a date, a year or text in this column; of several in a row, one with a digit."""
    for above in range(row - 1, max(row - HEADING_SEARCH, 0), -1):
        if is_heading(sheet, above, column):
            stack = (at for at in range(above, above - 3, -1) if is_heading(sheet, at, column))
            return next((at for at in stack if any(map(str.isdigit, str(sheet.value(at, column))))), above)
    return None


def is_heading(sheet: Sheet, row: int, column: int) -> bool:
    value = sheet.value(row, column)
    if isinstance(value, float):
        beside = (sheet.value(row, column - 1), sheet.value(row, column + 1)) if 1990 < value < 2100 else ()
        return value.is_integer() and (value - 1 in beside or value + 1 in beside)
    return isinstance(value, date) or (isinstance(value, str) and any(map(str.isalnum, value)))


def label_column(sheet: Sheet, row: int) -> int:
    """That of the first text or date before the row's numbers, passing over a short code if there is more."""
    lengths = {0: 0}
    for column in range(1, LABEL_SEARCH + 1):
        value = sheet.value(row, column)
        if isinstance(value, float) and len(lengths) > 1:
            break
        if isinstance(value, str | date):
            lengths[column] = min(len(str(value).strip()), 4)
    return max(lengths, key=lambda column: lengths[column])


def text_of(sheet: Sheet, row: int, column: int) -> str:
    if (value := sheet.value(row, column)) is None:
        return ""
    if isinstance(value, float):
        return f"{value:.0f}" if 1990 < value < 2100 and is_heading(sheet, row, column) else number(value)
    if isinstance(value, date):
        return value.isoformat()[:10]
    text = value.text if isinstance(value, Error) else str(value)
    return text if len(text) <= 80 else f"{text[:79]}…"
