"""Turns a file's bytes into a Document, or into a refusal that names the cause."""

import importlib
from pathlib import PurePath

from tieout_contracts.base import Refusal
from tieout_shared.caching import ParsedFiles
from tieout_shared.documents.model import Document, check_size

READERS = {
    "pdf": (".pdf",),
    "word": (".docx", ".docm", ".dotx"),
    "slides": (".pptx", ".pptm", ".ppsx", ".ppsm", ".potx"),
    "html": (".html", ".htm", ".xhtml"),
    "mail": (".eml",),
    "markdown": (".md", ".markdown"),
    "plain": (".txt", ".text", ""),
}
"""Each key is a module here with `read(name, content)`. It is imported when a file needs it."""


def reader_for(name: str, content: bytes) -> str:
    suffix = ".pdf" if content.startswith(b"%PDF-") else PurePath(name).suffix.lower()
    for reader, suffixes in READERS.items():
        if suffix in suffixes:
            return reader
    raise Refusal(f"{name} is not a kind of document that can be read. Save it as PDF, .docx, .pptx, HTML or text.")


def read_document(name: str, content: bytes) -> Document:
    if not content.strip():
        raise Refusal(f"{name} is empty.")
    reader = importlib.import_module(f"{__package__}.{reader_for(name, content)}")
    document = Document(name, tuple(reader.read(name, content)))
    characters = sum(len(page.text) + len(page.notes) for page in document.pages)
    check_size(name, pages=len(document.pages), characters=characters)
    if not characters and document.scanned_pages:
        raise Refusal(f"{name} is scanned: it holds pictures and no text. Run it through OCR first.")
    if not characters:
        raise Refusal(f"{name} holds no text.")
    return document


open_document = ParsedFiles(read_document, keep=8)
