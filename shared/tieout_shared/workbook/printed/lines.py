"""Gathers a PDF's characters into lines of pieces. A piece is what one cell printed."""

import re
from collections.abc import Iterator
from ctypes import c_uint
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import pypdfium2  # type: ignore[import-untyped]
from pypdfium2 import raw

from tieout_shared.workbook.limits import ENCRYPTED, Unreadable, Unusable
from tieout_shared.workbook.spelling import MARK, NIL, spelled

MAX_PAGES = 500
YEAR = re.compile(r"(?:19|20)\d\d")
# Distances are in heights of the text.
LETTER_GAP, WORD_GAP, SAME_LINE = 0.2, 0.7, 0.4


@dataclass
class Piece:
    text: str
    left: float
    right: float
    level: float
    """Of its middle, down the page."""
    height: float
    page: int
    spaces: int
    """How many were typed before it, and not merely inferred from a gap."""
    is_red: bool = False

    @cached_property
    def is_figure(self) -> bool:
        """Years are left out, since they are aligned like headings."""
        return bool((spelled(self.text) and not YEAR.fullmatch(self.text)) or NIL.fullmatch(self.text))

    @property
    def may_be_negative(self) -> bool:
        """One of Excel's number formats marks a negative by its colour alone; but so do people mark anything."""
        return self.is_red and bool((number := spelled(self.text)) and min(number.readings.values()) > 0)

    def gap_to(self, other: Piece) -> float:
        """Infinite unless the other follows on the same line."""
        # The letters of a ligature share one box.
        gap = 0 if other.right == self.right else (other.left - self.right) / self.height
        return gap if gap > -WORD_GAP and abs(other.level - self.level) < SAME_LINE * self.height else float("inf")


class Line(NamedTuple):
    level: float
    pieces: list[Piece]

    @property
    def is_heading(self) -> bool:
        """It names columns: with words, dates or years, or by counting them."""
        figures = self.figures
        counts = [int(piece.text) for piece in figures if piece.text.isdecimal()]
        counting = len(counts) == len(figures) and all(after == before + 1 for before, after in pairwise(counts))
        return len(self.pieces) >= 3 and counting and (not figures or len(figures) >= 3)

    @property
    def figures(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.is_figure]


def read_pages(content: bytes) -> list[list[Line]]:
    try:
        with pypdfium2.PdfDocument(content) as document:
            if len(document) > MAX_PAGES:
                raise Unusable(f"has more than the limit of {MAX_PAGES} pages. Send the spreadsheet itself.")
            pages = [lines_of(list(pieces_of(words_on(page, number)))) for number, page in enumerate(document, 1)]
    except pypdfium2.PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_PASSWORD:
            raise Unusable(ENCRYPTED) from error
        raise Unreadable from error
    if not any(pages):
        raise Unusable("has no text; it may be a scan. Export the PDF from the spreadsheet, or send that.")
    return pages


def words_on(page: pypdfium2.PdfPage, number: int) -> list[Piece]:
    text, box, turns = page.get_textpage(), raw.FS_RECTF(), page.get_rotation() // 90
    words: list[Piece] = []
    spaces, broken = 0, False
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(text.raw, index)
        # pdfium gives 2 for a hyphen that ends a line.
        letter = "-" if code == 2 else chr(code)
        if letter.isspace():
            spaces, broken = spaces + (not raw.FPDFText_IsGenerated(text.raw, index)), True
        elif letter.isprintable() and raw.FPDFText_GetLooseCharBox(text.raw, index, box):
            left, bottom, right, top = box.left, box.bottom, box.right, box.top
            for _ in range(turns):
                left, bottom, right, top = bottom, -right, top, -left
            word = Piece(letter, left, right, -(top + bottom) / 2, max(top - bottom, 1), number, spaces)
            if words and not broken and words[-1].gap_to(word) < LETTER_GAP:
                words[-1].text += letter
                words[-1].right = right
            else:
                word.is_red = printed_in_red(text, index)
                words.append(word)
            spaces, broken = 0, False
    page.close()
    return words


def printed_in_red(text: pypdfium2.PdfTextPage, index: int) -> bool:
    red, green, blue, alpha = (c_uint() for _ in range(4))
    raw.FPDFText_GetFillColor(text.raw, index, red, green, blue, alpha)
    return (red.value, green.value, blue.value) == (255, 0, 0)


def pieces_of(words: list[Piece]) -> Iterator[Piece]:
    phrases: list[list[Piece]] = []
    # Some programs print no spaces, and only leave a gap between words.
    spaceless = not any(word.spaces for word in words)
    for word in words:
        last = phrases[-1][-1] if phrases else None
        near = last and last.gap_to(word) < WORD_GAP
        if last and near and (word.spaces == 1 or ((word.spaces or spaceless) and are_prose(last, word))):
            phrases[-1].append(word)
        else:
            phrases.append([word])
    for phrase in phrases:
        first, text = phrase[0], " ".join(word.text for word in phrase)
        whole = replace(first, text=text, right=phrase[-1].right)
        crowded = not whole.is_figure and all(word.is_figure or MARK.fullmatch(word.text) for word in phrase)
        yield from phrase if crowded else [whole]


def are_prose(word: Piece, following: Piece) -> bool:
    return not (word.text[-1].isdigit() or word.is_figure or following.is_figure or MARK.fullmatch(following.text))


def lines_of(pieces: list[Piece]) -> list[Line]:
    lines: list[Line] = []
    for piece in sorted(pieces, key=lambda piece: piece.level):
        if not lines or piece.level - lines[-1].level > SAME_LINE * piece.height:
            lines.append(Line(piece.level, []))
        lines[-1].pieces.append(piece)
    return [Line(level, with_currency_joined(sorted(found, key=lambda piece: piece.left))) for level, found in lines]


def with_currency_joined(pieces: list[Piece]) -> list[Piece]:
    """The accounting format prints the currency sign at the cell's left edge, far from its figure."""
    joined: list[Piece] = []
    for piece in pieces:
        if joined and piece.is_figure and not joined[-1].text.isalpha() and MARK.search(joined[-1].text):
            whole = replace(piece, text=joined[-1].text + piece.text)
            if whole.is_figure and not joined[-1].is_figure:
                joined[-1] = whole
                continue
        joined.append(piece)
    return joined
