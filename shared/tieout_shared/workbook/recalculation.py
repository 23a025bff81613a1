"""Computes the results that a workbook was saved without."""

import formualizer

from tieout_contracts.base import Refusal
from tieout_shared.workbook.model import Error, Sheet, Value

ERRORS = {"Div": "#DIV/0!", "Na": "#N/A", "Name": "#NAME?", "Num": "#NUM!", "Ref": "#REF!", "Value": "#VALUE!"}


def lacks_results(sheets: list[Sheet]) -> bool:
    """openpyxl saves no results, and XlsxWriter saves zeros."""
    results = [sheet.value(run.row, run.last) for sheet in sheets for run in sheet.all_copies()]
    return bool(results) and not any(results)


def fill_results(name: str, content: bytes, sheets: list[Sheet]) -> None:
    try:
        engine = formualizer.load_workbook_bytes(content)
        engine.evaluate_all()
    except Exception as error:
        raise Refusal(f"{name} holds no saved results and cannot be recalculated. Open it and save it.") from error
    for sheet in sheets:
        width = max([sheet.width, *(run.last for run in sheet.all_copies())])
        sheet.rows.extend([] for _ in range(len(sheet.rows), max(sheet.copies, default=0)))
        for row in sheet.rows:
            row.extend([None] * (width - len(row)))
        for run in sheet.all_copies():
            for column in range(run.first, run.last + 1):
                sheet.rows[run.row - 1][column - 1] = from_engine(engine.get_value(sheet.name, run.row, column))


def from_engine(value: object) -> Value:
    if isinstance(value, dict):
        return Error(ERRORS.get(value["kind"], f"#{value['kind'].upper()}!"))
    return float(value) if type(value) is int else value  # type: ignore[return-value]
