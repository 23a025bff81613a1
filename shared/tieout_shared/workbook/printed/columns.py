"""Puts each piece in its column by position, so that an empty cell moves no figure to another period."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from tieout_shared.workbook.printed.lines import Line, Piece
from tieout_shared.workbook.spelling import NIL, spelled

FIGURES = 10**6
"""Sorts a column of figures after the texts that lie between it and the one before."""


@dataclass
class Column:
    left: float
    right: float
    lines: set[int]


def usual_step(rows: list[list[Piece]]) -> float:
    return median([after.right - before.right for row in rows for before, after in pairwise(row)] or [0])


class Columns:
    """Where the figures of some lines stand."""

    def __init__(self, lines: list[Line]) -> None:
        rows = [line.figures for line in lines if not line.is_heading]
        rows = [figures for figures in rows if len(figures) > 1] or rows
        headings = [line.pieces[1:] for line in lines if line.is_heading]
        # Empty cells spread the figures out, and then the headings show how wide a column is.
        self.pitch = min(filter(None, map(usual_step, (rows, headings))), default=0.0)
        self.columns: list[Column] = []
        self.are_distinct = True
        for line, figures in enumerate(sorted(rows, key=len, reverse=True)):
            for piece in figures:
                self._add(piece, line)
        self._join_alignments()
        self.edges = [column.right for column in self.columns]

    def _add(self, piece: Piece, line: int) -> None:
        """A figure that straddles two columns, as on a chart's axis, does not make them one."""
        first = bisect_left(self.columns, piece.left, key=lambda column: column.right)
        match [column for column in self.columns[first : first + 2] if column.left < piece.right]:
            case []:
                self.columns.insert(first, Column(piece.left, piece.right, {line}))
            case [column] if line not in column.lines:
                column.left, column.right = min(column.left, piece.left), max(column.right, piece.right)
                column.lines.add(line)
            case _:
                self.are_distinct = False

    def _join_alignments(self) -> None:
        """Centred and right-aligned figures of one column need not overlap."""
        joined = self.columns[:1]
        for column in self.columns[1:]:
            last = joined[-1]
            if column.right - last.left < self.pitch and last.lines.isdisjoint(column.lines):
                joined[-1] = Column(last.left, column.right, last.lines | column.lines)
            else:
                joined.append(column)
        self.columns = joined

    def with_signs(self, line: Line) -> Line:
        """Some accounting formats print the minus at the cell's left edge, where it looks like a dash for zero."""
        pieces: list[Piece] = []
        for piece in line.pieces:
            if pieces and NIL.fullmatch(pieces[-1].text) and spelled(text := pieces[-1].text + piece.text):
                place = self._place(pieces[-1])
                if place[1] and place == self._place(piece):
                    pieces[-1] = replace(piece, text=text)
                    continue
            pieces.append(piece)
        return Line(line.level, pieces)

    def cells(self, line: Line) -> dict[tuple[int, int], Piece]:
        """Keyed by the next column of figures, then by order among the texts before it."""
        cells: dict[tuple[int, int], Piece] = {}
        texts: dict[int, int] = {}
        placed = [(piece, *self._place(piece)) for piece in line.pieces]
        # A figure has first claim to a column, and then the text that is furthest right.
        owners = {index: piece for piece, index, inside in sorted(placed, key=lambda at: at[0].is_figure) if inside}
        for piece, index, inside in placed:
            if inside and piece.is_figure and (index, FIGURES) in cells:
                # Which of the two belongs here is unknown, so neither is left as a number.
                cells[index, FIGURES] = replace(piece, text=f"{cells[index, FIGURES].text} | {piece.text}")
            elif inside and (piece.is_figure or piece is owners[index]):
                cells[index, FIGURES] = piece
            else:
                texts[index] = texts.get(index, 0) + 1
                cells[index, texts[index]] = piece
        return cells

    def _place(self, piece: Piece) -> tuple[int, bool]:
        """The nearest column to the right of its start, and whether the piece is in it."""
        index = bisect_left(self.edges, piece.left + min(piece.height, (piece.right - piece.left) / 2))
        if index == len(self.columns):
            return index, False
        column = self.columns[index]
        centred = column.left <= (piece.left + piece.right) / 2 <= column.right
        return index, centred or piece.left >= column.right - self.pitch


def rows_of(lines: list[Line]) -> list[list[Piece | None]]:
    rows = []
    for table in tables_of(lines):
        undashed = [Line(level, [p for p in pieces if not NIL.fullmatch(p.text)]) for level, pieces in table]
        signed = list(map(Columns(undashed).with_signs, table))
        cells = list(map(Columns(signed).cells, signed))
        keys = sorted({key for line in cells for key in line})
        rows += [[line.get(key) for key in keys] for line in cells]
    return rows


def tables_of(lines: list[Line]) -> list[list[Line]]:
    """A heading starts another table only where the figures below it do not fit the columns above."""
    if Columns(lines).are_distinct:
        return [lines]
    tables: list[list[Line]] = [[]]
    for line in lines:
        if line.is_heading and any(above.figures and not above.is_heading for above in tables[-1]):
            tables.append([])
        tables[-1].append(line)
    return tables
