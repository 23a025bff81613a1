"""Workbooks made in memory from rows of values."""

from tieout_agents.extractor.inputs import read_inputs
from tieout_shared.workbook import Sheet, Workbook

MONTHS = ["Jan 2027", "Feb 2027", "Mar 2027", "Apr 2027"]


def book(**sheets):
    """Each keyword is a sheet, as a list of rows."""
    made = {}
    for name, rows in sheets.items():
        width = max(map(len, rows))
        cells = [[float(v) if type(v) is int else v for v in row] + [None] * (width - len(row)) for row in rows]
        made[name] = Sheet(name, cells)
    return Workbook("model.xlsx", made)


def read(rows=None, **sheets):
    return read_inputs(book(**(sheets or {"Plan": rows})))


def values(inputs, name):
    return [point.value for point in inputs.series[name].points]


def periods(inputs, name="revenue"):
    return [point.period for point in inputs.series[name].points]


def transposed(rows):
    width = max(map(len, rows))
    return [list(column) for column in zip(*(row + [None] * (width - len(row)) for row in rows), strict=True)]
