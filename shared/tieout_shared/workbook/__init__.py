"""A spreadsheet's values, formulas and formats, whatever its file format."""

from tieout_shared.workbook.model import Cell, Error, Sheet, Value, Workbook
lazy from tieout_shared.workbook.reading import open_workbook, read_workbook

__all__ = ["Cell", "Error", "Sheet", "Value", "Workbook", "open_workbook", "read_workbook"]
