"""What every reader produces."""

from collections.abc import Iterable
from dataclasses import dataclass

from tieout_contracts.base import Refusal

MAX_PAGES = 3000
MAX_CHARACTERS = 20_000_000
CELL_SEPARATOR = " | "
PAGE_BREAK = "\f"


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


def table_row(cells: Iterable[str]) -> str:
    return CELL_SEPARATOR.join(filter(None, (" ".join(cell.split()) for cell in cells)))


def paginated(text: str) -> list[Page]:
    """Splits at form feeds. Two breaks in a row make no blank page."""
    parts = [part.strip() for part in text.split(PAGE_BREAK) if part.strip()]
    return [Page(number, "\n".join(part.splitlines())) for number, part in enumerate(parts, 1)]


def check_size(name: str, *, pages: int = 0, characters: int = 0) -> None:
    if pages > MAX_PAGES:
        raise Refusal(f"{name} has {pages:,} pages; the limit is {MAX_PAGES:,}.")
    if characters > MAX_CHARACTERS:
        raise Refusal(f"{name} holds more than the limit of {MAX_CHARACTERS:,} characters.")
