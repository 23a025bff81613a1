"""CSV and TSV, with whichever separator the locale uses."""

import csv
import io
import re
from contextlib import suppress
from itertools import chain, pairwise

from tieout_shared.workbook.limits import MAX_CELLS, TOO_MANY_CELLS, Unusable
from tieout_shared.workbook.model import Workbook
from tieout_shared.workbook.spelling import spelled
from tieout_shared.workbook.texts import workbook_of_texts

USUAL_DECIMAL = {",": ".", ";": ",", "\t": "", "|": ""}
DECLARED = re.compile(r'"?sep=([^\r\n"])"?[\r\n]+', re.IGNORECASE)
MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|head|meta|table|body)", re.IGNORECASE)
SAMPLE = 2**13
LEADING_GROUP, GROUP = re.compile(r"\D{0,3}\d{1,3}"), re.compile(r"\d{3}(?:\.\d+)?\D{0,3}")


def read_delimited(name: str, text: str) -> Workbook:
    if "\0" in text:
        raise Unusable("holds NUL bytes, so it is corrupt, or is not a workbook or CSV.")
    if MARKUP.match(text):
        raise Unusable("is a web page or XML, not a workbook. Open it in a spreadsheet and save it as .xlsx.")
    if declared := DECLARED.match(text):
        delimiter, text = declared[1], text[declared.end() :]
    else:
        delimiter = max(USUAL_DECIMAL, key=lambda mark: figures_found(text, mark))
    # A sheet that is formatted to its last row is saved with a million empty records.
    text = text.rstrip(f"{delimiter} \r\n\x1a")
    if text.count(delimiter) + max(text.count("\n"), text.count("\r")) > MAX_CELLS:
        raise Unusable(f"{TOO_MANY_CELLS}.")
    rows = records(text, delimiter)
    if delimiter == ",":
        check_for_split_numbers(rows)
    return workbook_of_texts(name, {name.rpartition(".")[0] or name: rows}, USUAL_DECIMAL.get(delimiter, ""))


def figures_found(text: str, delimiter: str) -> int:
    """The right separator leaves the figures whole. It is tried on the file's start and end, past any preamble."""
    lines = (text[:SAMPLE] + "\n" + text[-SAMPLE:]).splitlines()
    with suppress(csv.Error):
        fields = chain.from_iterable(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
        return sum(len(field) + 1 for field in fields if spelled(field.strip()))
    return 0


def records(text: str, delimiter: str) -> list[list[str]]:
    # The added empty line is a record of its own, unless a quotation mark is still open.
    reader = csv.reader(io.StringIO(text + "\n\n", newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [list(map(str.strip, record)) for record in reader]
    except csv.Error as error:
        raise Unusable(f"is not a table: a field that reaches line {reader.line_num} is too long.") from error
    if rows.pop():
        raise Unusable(f"has a quotation mark on line {len(rows) + 1} that is never closed.")
    return rows


def check_for_split_numbers(rows: list[list[str]]) -> None:
    """Without quotes, 1,200 is two fields, and every later figure moves to the wrong period."""
    width = 0
    for line, row in enumerate(rows, 1):
        if len(row) > width:
            pairs = (f"{a},{b}" for a, b in pairwise(row) if LEADING_GROUP.fullmatch(a) and GROUP.fullmatch(b))
            if width > 2 and any(row[width + 1 :]) and (number := next(pairs, None)):
                raise Unusable(
                    f"is ambiguous at line {line}, which is longer than the lines above: {number} could be one "
                    "number or two. Put such numbers in quotation marks."
                )
            width = len(row)
