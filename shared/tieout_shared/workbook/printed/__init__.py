"""A model exported to PDF. A page, or a table's pages, is a sheet whose rows are its lines.

This runs in an isolated child.
"""

from dataclasses import replace

from tieout_shared.workbook.address import column_letters
from tieout_shared.workbook.model import Workbook
from tieout_shared.workbook.printed.columns import rows_of
from tieout_shared.workbook.printed.continuation import label_sources, levels, stitched, tilings
from tieout_shared.workbook.printed.lines import Piece, read_pages
from tieout_shared.workbook.texts import workbook_of_texts


def read_printed(name: str, content: bytes) -> Workbook:
    pages = read_pages(content)
    sources = label_sources(pages)
    tables, notes = {}, ["A PDF holds figures as they were rounded for printing, and no formulas."]
    for tiling in tilings(pages, sources):
        first, last = min(tiling) + 1, max(tiling) + 1
        title = f"Page {first}" if first == last else f"Pages {first}-{last}"
        rows = rows_of(stitched(pages, sources, tiling))
        tables[title] = [list(map(text_of, row)) for row in rows]
        if any(piece and piece.may_be_negative for row in rows for piece in row):
            notes.append(f"{title}: red figures with no sign were not read, since they may or may not be negative.")
        if first != last:
            notes.append(f"{title} were read as one sheet: {page_starts(rows)}.")
    if lost := [str(index + 1) for index, page in enumerate(pages) if index not in sources and len(levels(page)) > 2]:
        listed = ", ".join(lost[:10]) + (" and later" if lost[10:] else "")
        notes.append(
            f"No row labels were found for page {listed}. If a table continues there, export it one page wide."
        )
    workbook = workbook_of_texts(name, tables)
    return replace(workbook, notes=(*notes, *workbook.notes))


def text_of(piece: Piece | None) -> str:
    return "" if piece is None else f"±{piece.text}" if piece.may_be_negative else piece.text


def page_starts(rows: list[list[Piece | None]]) -> str:
    starts: dict[int, tuple[int, int]] = {}
    for line, row in enumerate(rows, 1):
        for column, piece in enumerate(row, 1):
            if piece:
                top, left = starts.get(piece.page, (line, column))
                starts[piece.page] = top, min(left, column)
    return ", ".join(f"page {page} from {column_letters(left)}{top}" for page, (top, left) in sorted(starts.items()))
