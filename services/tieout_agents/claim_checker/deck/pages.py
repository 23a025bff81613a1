"""A PDF deck: its text, gathered into boxes by position."""

import ctypes
import math
import re
from collections.abc import Iterator
from contextlib import closing

import pypdfium2  # type: ignore[import-untyped]

from tieout_agents.claim_checker.deck.statements import Box, Statement, is_figure, is_period, statements_on
from tieout_shared.isolation import isolated

UNFINISHED = re.compile(r"(,|\b(of|and|in|to|by|from|with|at|an?|the|is|was|for))$")
BULLETS = "•▪●–-*\uf0b7"


def statements_in(content: bytes) -> Iterator[Statement]:
    for number, boxes in enumerate(isolated(boxes_by_page, content), 1):
        worded = [box for box in boxes if not is_figure(box.text)]
        title = max(worded, key=lambda box: (round(box.size), -box.top), default=None)
        yield from statements_on(number, title.text if title else "", boxes)


def boxes_by_page(content: bytes) -> list[list[Box]]:
    with closing(pypdfium2.PdfDocument(content)) as document:
        return [paragraphs(list(phrases(page))) for page in document]


def phrases(page: pypdfium2.PdfPage) -> Iterator[Box]:
    """Runs of characters on one line, broken wherever a gap is wider than a space could be."""
    text, height, box = page.get_textpage(), page.get_height(), None
    matrix, x, baseline = pypdfium2.raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    for index in range(text.count_chars()):
        mark = chr(pypdfium2.raw.FPDFText_GetUnicode(text, index))
        if mark.isspace():
            box = box and box._replace(text=box.text.rstrip() + " ")
            continue
        left, _, right, _ = text.get_charbox(index, loose=True)
        pypdfium2.raw.FPDFText_GetMatrix(text, index, matrix)
        pypdfium2.raw.FPDFText_GetCharOrigin(text, index, x, baseline)
        # A glyph's own box varies with the glyph, so a line's height comes from its font.
        size = pypdfium2.raw.FPDFText_GetFontSize(text, index) * math.hypot(matrix.c, matrix.d)
        top, bottom = height - baseline.value - 0.85 * size, height - baseline.value + 0.2 * size
        if box and box.top < (top + bottom) / 2 < box.bottom and -size < left - box.right < 0.7 * size:
            box = box._replace(text=box.text + mark, right=right)
        else:
            yield from [box._replace(text=box.text.strip())] if box else []
            box = Box(mark, left, top, right, bottom, size)
    yield from [box._replace(text=box.text.strip())] if box else []


def paragraphs(lines: list[Box]) -> list[Box]:
    boxes: list[Box] = []
    for line in lines:
        if boxes and continues(boxes[-1], line):
            last = boxes.pop()
            left, right = min(last.left, line.left), max(last.right, line.right)
            line = Box(f"{last.text} {line.text}", left, last.top, right, line.bottom, last.size)
        boxes.append(line)
    return [box for box in boxes if box.text.strip(BULLETS)]


def continues(above: Box, line: Box) -> bool:
    """Whether a line is the wrapped rest of the text above it."""
    leading = 0.7 if line.text[0].islower() or UNFINISHED.search(above.text) else 0.35
    close = (
        -0.3 * line.size < line.top - above.bottom < leading * line.size
        and abs(above.size - line.size) < 0.15 * line.size
    )
    overlaps = line.left < above.right and above.left < line.right
    starts_anew = line.text[0] in BULLETS or above.text.endswith(".") or is_figure(above.text) or is_period(above.text)
    return close and overlaps and not starts_anew
