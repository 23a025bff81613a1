"""Finds the faults in a workbook's formulas."""
