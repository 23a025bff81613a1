"""PDF, through pdfium."""

import threading
from contextlib import closing

import pypdfium2  # type: ignore[import-untyped]
from pypdfium2 import raw

from tieout_contracts.base import Refusal
from tieout_shared.documents.model import Page, check_size

PDFIUM = threading.Lock()
"""pdfium is not thread-safe, even across documents."""

HYPHEN_AT_LINE_END = "\ufffe"


def read(name: str, content: bytes) -> list[Page]:
    pages, characters = [], 0
    try:
        with PDFIUM, closing(pypdfium2.PdfDocument(content)) as pdf:
            check_size(name, pages=len(pdf))
            for number, page in enumerate(pdf, 1):
                with closing(page):
                    pages.append(read_page(number, page))
                characters += len(pages[-1].text)
                check_size(name, characters=characters)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Refusal(f"{name} is encrypted. Save a copy without the password.") from error
        raise Refusal(f"{name} is corrupt, or is not a PDF.") from error
    return pages


def read_page(number: int, page: pypdfium2.PdfPage) -> Page:
    text = page.get_textpage().get_text_range().replace("\r\n", "\n").replace(HYPHEN_AT_LINE_END, "-").strip()
    return Page(number, text, scanned=not text and any(page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE])))
