"""What every reader produces."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tieout_contracts.base import Refusal

MAX_PAGES = 3000
MAX_CHARACTERS = 20_000_000
CELL_SEPARATOR = " | "
PAGE_BREAK = "\f"
LONGEST_CELL = 120
FOOTNOTE_NUMBER = re.compile(r"[\s(\[]*\d\d?(?:[\s,()]+\d\d?)*[\s)\]]*")


@dataclass(frozen=True)
class Page:
    """A page or a slide. A paragraph or a table's row is one line, except in a PDF, where lines are as printed."""

    number: int
    text: str
    notes: str = ""
    """A slide's speaker notes, which its audience does not see."""
    scanned: bool = False
    """The page holds a picture and no text, so what it says is unknown."""


@dataclass(frozen=True)
class Document:
    name: str
    pages: tuple[Page, ...]

    @property
    def scanned_pages(self) -> tuple[int, ...]:
        return tuple(page.number for page in self.pages if page.scanned)


class Box(NamedTuple):
    """Text and its place, in points from the top left of the page. Paragraphs are separated by line feeds."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    size: float = 0
    """The font's, where it is known."""


def table_row(cells: Iterable[str]) -> str:
    """One line, unless the table only lays out paragraphs, as in a newsletter."""
    filled = [
        lines for cell in cells if (lines := [" ".join(line.split()) for line in cell.splitlines() if line.strip()])
    ]
    if len(filled) == 1 or any(len(lines) > 1 and sum(map(len, lines)) > LONGEST_CELL for lines in filled):
        return "\n".join(line for lines in filled for line in lines)
    return CELL_SEPARATOR.join(map(" ".join, filled))


def superscript(text: str) -> str:
    """A footnote's number is left out, or it would lengthen the figure before it."""
    return " " * text[-1:].isspace() if FOOTNOTE_NUMBER.fullmatch(text) else text


def paginated(text: str) -> list[Page]:
    """Splits at form feeds. Two breaks in a row make no blank page."""
    parts = [part.strip() for part in text.split(PAGE_BREAK) if part.strip()]
    return [Page(number, "\n".join(part.splitlines())) for number, part in enumerate(parts, 1)]


def check_size(name: str, *, pages: int = 0, characters: int = 0) -> None:
    if pages > MAX_PAGES:
        raise Refusal(f"{name} has {pages:,} pages; the limit is {MAX_PAGES:,}.")
    if characters > MAX_CHARACTERS:
        raise Refusal(f"{name} holds more than the limit of {MAX_CHARACTERS:,} characters.")
