"""Small monthly models, written as a label and what each month holds."""

import re
import zipfile
from datetime import date

from openpyxl.utils import get_column_letter

from support.files import write_workbook
from tieout import Client

MONTHS = 12
HEADER = ["USD", *(date(2027, month, 1) for month in range(1, MONTHS + 1))]


def line(label, content, **changed):
    """`{c}` is the cell's column and `{p}` the one before. A keyword gives one column something else."""
    letters = [(get_column_letter(column), get_column_letter(column - 1)) for column in range(2, MONTHS + 2)]
    contents = [(changed.get(c, content), c, p) for c, p in letters]
    return [label, *(held.format(c=c, p=p) if isinstance(held, str) else held for held, c, p in contents)]


def startup(**lines):
    """Sells 100 units a month at 10, spends 2,000 and starts with 9,500: a runway of 9.5 months."""
    standard = {
        "units": line("Units", "={p}2*(1+Inputs!$B$2)", B="=Inputs!B5"),
        "revenue": line("Revenue", "={c}2*Inputs!$B$1"),
        "rent": line("Rent", "=Inputs!$B$3"),
        "salaries": line("Salaries", 1200),
        "tools": line("Tools", 300),
        "costs": line("Total operating expenses", "=SUM({c}4:{c}6)"),
        "profit": line("Net income", "={c}3-{c}7"),
        "cash": line("Closing cash", "={p}9+{c}8", B="=Inputs!B4+B8"),
    }
    inputs = [["Price", 10], ["Growth", 0], ["Rent", 500], ["Opening cash", 9500], ["First units", 100]]
    return {"Model": [HEADER, *(standard | lines).values()], "Inputs": inputs}


def ask(kind, folder, sheets, **request):
    return audit(kind, write_workbook(folder / "model.xlsx", **sheets), **request)


def audit(kind, model, **request):
    return Client().audit({"kind": kind, "model": model, "as_of": "2026-12-15"} | request)


def found(reply):
    return [(finding["code"], finding["cells"][0], len(finding["cells"])) for finding in reply.result["findings"]]


def edited(source, target, pattern, replacement, part="xl/worksheets/sheet1.xml"):
    """A copy with one part's XML changed, for what openpyxl cannot write."""
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if name == part:
                text, changes = re.subn(pattern, replacement, content.decode())
                assert changes, pattern
                content = text.encode()
            new.writestr(name, content)
    return target
