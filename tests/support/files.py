"""Small artefacts, written out in the test that uses them."""

from pathlib import Path

import openpyxl

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "model.xlsx"


def write_workbook(path, **sheets):
    """Each keyword is a sheet, as a list of rows."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def review_request(**extra):
    return {"kind": "review", "model": EXAMPLE, "as_of": "2027-01-04", "company": {"stage": "seed"}} | extra
