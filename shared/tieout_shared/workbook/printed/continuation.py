"""Mends tables that printing cut: a wide one loses its labels on later pages, and a tall one its headings."""

from bisect import bisect_left
from dataclasses import replace

from tieout_shared.workbook.printed.columns import FIGURES, Columns, rows_of
from tieout_shared.workbook.printed.lines import Line

SOME, ALIKE, ALL = 0.4, 0.8, 0.95
EDGE_TOLERANCE, LEVEL_TOLERANCE = 4, 2
"""Points. A closing bracket moves a column's edge, and a bold label a line's level."""


def joined_pages(pages: list[list[Line]]) -> tuple[dict[str, list[list[str]]], list[str]]:
    """The rows of each sheet, and notes on figures that no label was found for."""
    sources = label_sources(pages)
    whole = [
        with_labels(page, pages[source]) if (source := sources.get(index, index)) != index else page
        for index, page in enumerate(pages)
    ]
    runs: list[list[int]] = []
    continuing: set[int] = set()
    for index in range(len(pages)):
        source = sources.get(index, index)
        follows = runs and sources.get(index - 1) == source - 1 and (source == index or source in continuing)
        if follows and continues_down(whole[index - 1], whole[index]):
            runs[-1].append(index)
            continuing.add(index)
        else:
            runs.append([index])
    tables = {title(run): rows_of([line for index in run for line in whole[index]]) for run in runs}
    lost = [str(index + 1) for index, page in enumerate(pages) if index not in sources and len(levels(page)) > 2]
    listed = ", ".join(lost[:10]) + (" and later" if lost[10:] else "")
    note = f"No row labels were found for page {listed}. If a table continues there, export it one page wide."
    return tables, [note] if lost else []


def title(run: list[int]) -> str:
    return f"Page {run[0] + 1}" if len(run) == 1 else f"Pages {run[0] + 1}-{run[-1] + 1}"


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


def with_labels(page: list[Line], source: list[Line]) -> list[Line]:
    """Sets the source's labels, titles and units to the left of the page."""
    columns = Columns(source)
    shift = 2 * max(piece.right for line in source for piece in line.pieces)
    lines, own = list(page), [line.level for line in page]
    for line in source:
        labels = sum(index == 0 and order != FIGURES for index, order in columns.cells(line))
        carried = line.pieces[:labels] if line.figures or line.is_heading else line.pieces[: labels or 1]
        moved = [replace(piece, left=piece.left - shift, right=piece.right - shift) for piece in carried]
        if (index := position_near(line.level, own, LEVEL_TOLERANCE)) is not None:
            lines[index] = Line(line.level, moved + page[index].pieces)
        elif moved:
            lines.append(Line(line.level, moved))
    return sorted(lines, key=lambda line: line.level)


def continues_down(above: list[Line], page: list[Line]) -> bool:
    """Its figures come before any heading, in the columns of the page before."""
    first = next((line for line in page if line.is_heading or len(line.figures) > 1), None)
    if first is None or first.is_heading:
        return False
    edges = Columns(page).edges
    return shared(edges, Columns(above).edges, EDGE_TOLERANCE) >= ALIKE * len(edges)
