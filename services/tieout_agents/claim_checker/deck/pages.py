"""A PDF deck: its text, gathered into boxes by position."""

import ctypes
import math
import re
from collections.abc import Iterator
from contextlib import closing

import pypdfium2  # type: ignore[import-untyped]

from tieout_agents.claim_checker.deck.statements import Statement, is_figure, is_period, statements_on
from tieout_shared.documents.model import Box
from tieout_shared.isolation import isolated
from tieout_shared.sentences import ABBREVIATIONS, LINKING_WORDS

UNFINISHED = re.compile(rf"(,|\b({'|'.join(LINKING_WORDS)}))$")
BULLETS = "•▪●–-*\uf0b7"
HYPHEN_AT_LINE_END = 2


def statements_in(content: bytes) -> Iterator[Statement]:
    for number, boxes in enumerate(isolated(boxes_by_page, content), 1):
        worded = [box for box in boxes if not is_figure(box.text)]
        title = max(worded, key=lambda box: (round(box.size), -box.top), default=None)
        yield from statements_on(number, title.text if title else "", boxes)


def boxes_by_page(content: bytes) -> list[list[Box]]:
    with closing(pypdfium2.PdfDocument(content)) as document:
        return [paragraphs(list(phrases(page))) for page in document]


def letters(page: pypdfium2.PdfPage) -> Iterator[Box]:
    """Each character, placed as on the page that a reader sees, which may be stored on its side."""
    text, turn = page.get_textpage(), (-1j) ** (page.get_rotation() // 90)
    matrix, x, y = pypdfium2.raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    for index in range(text.count_chars()):
        code = pypdfium2.raw.FPDFText_GetUnicode(text, index)
        corners = text.get_charbox(index, loose=True)
        left, right = sorted((complex(*corner) * turn).real for corner in (corners[:2], corners[2:]))
        pypdfium2.raw.FPDFText_GetMatrix(text, index, matrix)
        pypdfium2.raw.FPDFText_GetCharOrigin(text, index, x, y)
        baseline = -(complex(x.value, y.value) * turn).imag
        # A glyph's own box varies with the glyph, so a line's height comes from its font.
        size = pypdfium2.raw.FPDFText_GetFontSize(text, index) * math.hypot(matrix.c, matrix.d)
        mark = "-" if code == HYPHEN_AT_LINE_END else chr(code)
        yield Box(mark, left, baseline - 0.85 * size, right, baseline + 0.2 * size, size)


def phrases(page: pypdfium2.PdfPage) -> Iterator[Box]:
    """Runs of characters on one line, broken wherever a gap is wider than a space could be."""
    runs: list[Box] = []
    for letter in letters(page):
        if letter.text.isspace():
            runs[-1:] = [run._replace(text=run.text.rstrip() + " ") for run in runs[-1:]]
        elif runs and adjoins(runs[-1], letter):
            text = runs[-1].text + ("" if is_footnote_number(letter, runs[-1]) else letter.text)
            runs[-1] = runs[-1]._replace(text=text, right=letter.right)
        else:
            runs.append(letter)
    # pdfium gives an emoji as two halves.
    return (r._replace(text=r.text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip()) for r in runs)


def adjoins(run: Box, letter: Box) -> bool:
    gap = (letter.left - run.right) / (letter.size or 1)
    return run.top < (letter.top + letter.bottom) / 2 < run.bottom and -1 < gap < 0.7


def is_footnote_number(letter: Box, run: Box) -> bool:
    is_raised = letter.size < 0.8 * run.size and letter.bottom < run.bottom - 0.25 * run.size
    return is_raised and letter.text in "0123456789,()" and any(map(str.isalnum, run.text))


def paragraphs(lines: list[Box]) -> list[Box]:
    boxes: list[Box] = []
    for line in lines:
        if boxes and continues(boxes[-1], line):
            last = boxes.pop()
            left, right = min(last.left, line.left), max(last.right, line.right)
            line = Box(f"{last.text} {line.text}", left, last.top, right, line.bottom, last.size)
        boxes.append(line)
    return [box for box in boxes if box.text.strip(BULLETS)]


def ends_sentence(text: str) -> bool:
    return text.endswith(".") and not text.lower().endswith(tuple(f" {word}." for word in ABBREVIATIONS))


def continues(above: Box, line: Box) -> bool:
    """Whether a line is the wrapped rest of the text above it."""
    leading = 0.7 if line.text[0].islower() or UNFINISHED.search(above.text) else 0.35
    close = (
        -0.3 * line.size < line.top - above.bottom < leading * line.size
        and abs(above.size - line.size) < 0.15 * line.size
    )
    overlaps = line.left < above.right and above.left < line.right
    starts_anew = line.text[0] in BULLETS or ends_sentence(above.text) or is_figure(above.text) or is_period(above.text)
    return close and overlaps and not starts_anew
