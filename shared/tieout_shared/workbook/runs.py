"""Finds the runs of copied formulas in a sheet's XML. A scan of the text is several times quicker than a parse."""

import re
from collections.abc import Iterator, Sequence
from html import unescape
from itertools import compress, count
from operator import ne

from tieout_shared.workbook.address import column_number
from tieout_shared.workbook.model import Copies
from tieout_shared.workbook.shapes import Shape, Shapes

GROUP = re.compile(r"""\bsi=["'](\d+)""")
PREFIX = re.compile(r"<(\w+:|)sheetData")


def prefix_in(xml: str) -> str:
    return found[1] if (found := PREFIX.search(xml)) else ""


def runs_in(xml: str, shapes: Shapes) -> dict[int, list[Copies]]:
    prefix = prefix_in(xml)
    formula = re.compile(rf"""<{prefix}c [^>]*?\br=["']([A-Z]+)(\d+)[^>]*>\s*<{prefix}f\b([^>]*)>([^<]*)""")
    rows: dict[int, list[Copies]] = {}
    shared: dict[str, Shape] = {}
    for part in xml.split(f"</{prefix}row>"):
        if f"<{prefix}f" in part and (cells := formula.findall(part)):
            letters, numbers, attributes, texts = zip(*cells, strict=True)
            row, columns = int(numbers[0]), list(map(column_number, letters))
            plain = list(map(unescape, texts)) if "&" in part else texts
            if runs := joined(pieces(row, columns, attributes, plain, shapes, shared)):
                rows[row] = runs
    return rows


def pieces(
    row: int,
    columns: list[int],
    attributes: Sequence[str],
    texts: Sequence[str],
    shapes: Shapes,
    shared: dict[str, Shape],
) -> Iterator[Copies]:
    """A shared formula is written out in its first cell only. The others name its group."""
    at, sharing = 0, any(attributes)
    while at < len(columns):
        first, length = columns[at], 1
        group = GROUP.search(attributes[at]) if sharing else None
        shape: Shape | None
        if not texts[at].strip():
            shape = shared.get(group[1]) if group else None
        elif group:
            shape = shared[group[1]] = shapes.of(texts[at], row, first)
        else:
            shape, rest = shapes.of(texts[at], row, first), range(at + 1, len(columns))
            expected = zip(count(first + 1), shape.along(row, first + 1), strict=False)
            found = zip(map(columns.__getitem__, rest), map(texts.__getitem__, rest), strict=True)
            differs = map(ne, expected, found, strict=False)
            length = next(compress(count(1), differs), len(rest) + 1)
            if sharing and (starts := [n for n in range(1, length) if GROUP.search(attributes[at + n])]):
                length = starts[0]
        if shape:
            yield Copies(row, first, first + length - 1, shape)
        at += length


def joined(runs: Iterator[Copies]) -> list[Copies]:
    whole: list[Copies] = []
    for run in runs:
        add_run(whole, run)
    return whole


def add_run(row: list[Copies], run: Copies) -> None:
    """One that carries on from the last is made part of it."""
    continues = row and row[-1].shape is run.shape and row[-1].last == run.first - 1
    row.append(Copies(run.row, row.pop().first, run.last, run.shape) if continues else run)
