"""A model exported to PDF. Each page is a sheet whose rows are its lines. This runs in an isolated child."""

from dataclasses import replace

from tieout_shared.workbook.model import Workbook
from tieout_shared.workbook.printed.continuation import joined_pages
from tieout_shared.workbook.printed.lines import read_pages
from tieout_shared.workbook.texts import workbook_of_texts

AS_PRINTED = "A PDF holds figures as they were rounded for printing, and no formulas."


def read_printed(name: str, content: bytes) -> Workbook:
    tables, notes = joined_pages(read_pages(content))
    workbook = workbook_of_texts(name, tables)
    return replace(workbook, notes=(AS_PRINTED, *notes, *workbook.notes))
