"""CSV, with numbers as any locale writes them."""

import csv
import io
import re

from tieout_contracts.base import Refusal
from tieout_shared.workbook.model import Sheet, Value

NUMBER = re.compile(r"(\()?\s*([-−])?\s*[$€£¥₹]?\s*([-−])?(\d[\d.,]*)\s*([$€£¥₹%])?\s*\)?")
DECIMAL_COMMA = re.compile(r"\d,(\d{1,2}|\d{4,})\D*$|\d\.\d{3},\d")


def read_delimited(name: str, content: bytes) -> Sheet:
    try:
        text = content.decode("utf-8-sig")
        delimiter = max(",;\t", key=lambda mark: text.count(mark) * (1 if mark == "," else 3))
        records = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
    except (UnicodeDecodeError, csv.Error) as error:
        raise Refusal(f"{name} is not a workbook, nor CSV in UTF-8.") from error
    comma = any(DECIMAL_COMMA.search(field) for record in records for field in record if NUMBER.fullmatch(field))
    width = max(map(len, records), default=0)
    rows = [[value_of(field, comma) for field in record] + [None] * (width - len(record)) for record in records]
    return Sheet(name.rpartition(".")[0] or name, rows)


def value_of(field: str, decimal_comma: bool) -> Value:
    if not (found := NUMBER.fullmatch(field.strip())):
        return field.strip() or None
    digits = found[4].replace(".", "").replace(",", ".") if decimal_comma else found[4].replace(",", "")
    if digits.count(".") > 1:
        return field.strip()
    return float(digits) * (-1 if any(found.group(1, 2, 3)) else 1) / (100 if found[5] == "%" else 1)
