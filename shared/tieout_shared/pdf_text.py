"""The text of a PDF's pages, through pdfium.

pdfium is not thread-safe and can abort, so this runs in an isolated child. It imports nothing else, to start quickly.
"""

import re
from contextlib import closing

lazy import pypdfium2  # type: ignore[import-untyped]

STAMP = re.compile(r"(?:scanned (?:by|with) \w+|page|of|[\s\d/-]){0,20}", re.IGNORECASE)
"""The text that a scan may carry: none, its number, or the scanner's name."""


class UnreadablePdf(Exception):
    """The message completes a sentence that starts with the file's name."""


def page_texts(content: bytes, share: slice, most_pages: int) -> dict[int, str | None]:
    """By page number, for that share of the pages. A page that holds a picture and no text gives null."""
    texts: dict[int, str | None] = {}
    try:
        with closing(pypdfium2.PdfDocument(content)) as pdf:
            if len(pdf) > most_pages:
                raise UnreadablePdf(f"has {len(pdf):,} pages; the limit is {most_pages:,}.")
            for index in range(len(pdf))[share]:
                with closing(pdf[index]) as page:
                    text = tidied(page.get_textpage().get_text_range())
                    scanned = STAMP.fullmatch(text) and any(page.get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
                    texts[index + 1] = None if scanned else text
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise UnreadablePdf("is encrypted. Save a copy without the password.") from None
        raise UnreadablePdf("is corrupt, or is not a PDF.") from None
    return texts


def tidied(text: str) -> str:
    """pdfium ends lines with CRLF, and marks a hyphen there as U+FFFE. Some fonts give a bare LF for a space."""
    lines = (" ".join(line.split()) for line in text.replace("\ufffe", "-").split("\r\n"))
    return "\n".join(filter(None, lines))
