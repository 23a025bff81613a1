"""Cuts pages into passages. None crosses a page, and a table that must be cut repeats its header."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tieout_shared.documents import Document
from tieout_shared.evidence.figures import figures_in

USUAL_SIZE, LARGEST_SIZE = 2500, 5000
HEADER_LINES, HEADER_SIZE = 6, 800
PIECE = re.compile(r"[^\n]{1,2000}(?:\s|$)|[^\n]{2000}")
"""A line, or as much of an endless one as a passage can take."""


class Chunk(NamedTuple):
    page: int
    text: str


def is_row(line: str) -> bool:
    return ("|" in line or line[-1].isdigit() or line[-1] in ")%—") and bool(figures_in(line[-24:]))


def header_of(lines: list[str]) -> list[str]:
    """What stands above the table that these lines end in."""
    after_prose = max((n for n, line in enumerate(lines) if line.endswith(".")), default=0)
    first_row = next((n for n in range(after_prose, len(lines)) if is_row(lines[n])), 0)
    header = lines[max(0, first_row - HEADER_LINES) : first_row]
    while sum(map(len, header)) > HEADER_SIZE:
        del header[0]
    return header


def pieces(text: str) -> Iterator[str]:
    lines: list[str] = []
    size, left = 0, len(text)
    for line in filter(None, map(str.strip, PIECE.findall(text))):
        at_pause = size > USUAL_SIZE and left > USUAL_SIZE / 4 and lines[-1].endswith(".") and not is_row(line)
        if at_pause or size + len(line) > LARGEST_SIZE:
            yield "\n".join(lines)
            lines = header_of(lines) if is_row(line) or is_row(lines[-1]) else []
            size = sum(map(len, lines))
        lines.append(line)
        size, left = size + len(line), left - len(line)
    if lines:
        yield "\n".join(lines)


def chunks_of(document: Document) -> list[Chunk]:
    return [Chunk(page.number, text) for page in document.pages for text in pieces(f"{page.text}\n{page.notes}")]
