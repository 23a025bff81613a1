"""Puts back together the tables that printing cut: a wide one lost its labels, and a tall one its headings."""

from bisect import bisect_left
from dataclasses import replace

from tieout_shared.workbook.printed.columns import Columns
from tieout_shared.workbook.printed.lines import Line

SOME, ALIKE, ALL = 0.4, 0.8, 0.95
EDGE_TOLERANCE, LEVEL_TOLERANCE = 4, 2
"""Points. A closing bracket moves a column's edge, and a bold label a line's level."""

Tiling = dict[int, int]
"""The pages of one sheet, each with how many pages across it lies."""


def tilings(pages: list[list[Line]], sources: dict[int, int]) -> list[Tiling]:
    sheets: list[Tiling] = []
    sheet_of: dict[int, Tiling] = {}
    for index, page in enumerate(pages):
        source, before = sources.get(index, index), index - 1
        if source != index:
            sheet = sheet_of[source]
            is_below = sheet.get(before) and sources[before] == source - 1
            sheet[index] = sheet[before] if is_below else max(sheet.values()) + 1
        elif index and sources.get(before) == (before if index in sources else None) and is_tail(page, pages[before]):
            sheet = sheet_of[before]
            sheet[index] = 0
        else:
            sheets.append(sheet := {index: 0})
        sheet_of[index] = sheet
    return sheets


def stitched(pages: list[list[Line]], sources: dict[int, int], tiling: Tiling) -> list[Line]:
    width = max((line.pieces[-1].right for index in tiling for line in pages[index]), default=0)
    bands: dict[int, list[Line]] = {}
    for index, across in tiling.items():
        band = bands.setdefault(sources.get(index, index), [])
        known, shift = [line.level for line in band], across * width
        for level, pieces in pages[index]:
            moved = [replace(piece, left=piece.left + shift, right=piece.right + shift) for piece in pieces]
            if (at := position_near(level, known, LEVEL_TOLERANCE)) is None:
                band.append(Line(level, moved))
            else:
                band[at].pieces.extend(moved)
        band.sort(key=lambda line: line.level)
    return [line for band in bands.values() for line in band]


def levels(page: list[Line]) -> list[float]:
    return [line.level for line in page if line.figures]


def position_near(value: float, ordered: list[float], tolerance: float) -> int | None:
    index = bisect_left(ordered, value - tolerance)
    return index if index < len(ordered) and ordered[index] <= value + tolerance else None


def shared(ours: list[float], theirs: list[float], tolerance: float) -> int:
    return sum(position_near(value, theirs, tolerance) is not None for value in ours)


def has_labels(page: list[Line]) -> bool:
    """Most lines of figures have words before their last figure."""
    rows = [line.pieces[: line.pieces.index(line.figures[-1])] for line in page if line.figures]
    labelled = sum(any(not piece.is_figure and any(map(str.isalpha, piece.text)) for piece in row) for row in rows)
    return 2 * labelled > len(rows)


def source_among(candidates: dict[int, list[Line]], own: list[float]) -> int | None:
    """The one page that has a line for each line of figures; among several, the one whose figures match too."""
    shares = {}
    for index, page in candidates.items():
        if shared(own, [line.level for line in page], LEVEL_TOLERANCE) >= ALL * len(own):
            theirs = levels(page)
            both = shared(own, theirs, LEVEL_TOLERANCE)
            shares[index] = both / (len(own) + len(theirs) - both)
    best = max([ALIKE if len(shares) > 1 else SOME, *shares.values()])
    matches = [index for index, share in shares.items() if share == best]
    return matches[0] if len(matches) == 1 else None


def label_sources(pages: list[list[Line]]) -> dict[int, int]:
    """The page that holds each page's labels, where one does."""
    sources: dict[int, int] = {}
    candidates: dict[int, list[Line]] = {}
    for index, page in enumerate(pages):
        if has_labels(page):
            if any(source != later for later, source in sources.items() if source in candidates):
                # The pages before have had their continuations, so this one starts afresh.
                candidates = {}
            sources[index], candidates[index] = index, page
        elif (own := levels(page)) and (source := source_among(candidates, own)) is not None:
            sources[index] = source
    return sources


def is_tail(page: list[Line], above: list[Line]) -> bool:
    """Its figures come before any heading, in the columns of the page before."""
    first = next((line for line in page if line.is_heading or len(line.figures) > 1), None)
    if first is None or first.is_heading:
        return False
    edges = Columns(page).edges
    return shared(edges, Columns(above).edges, EDGE_TOLERANCE) >= ALIKE * len(edges)
