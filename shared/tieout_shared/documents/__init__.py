"""Documents as pages of plain text: PDF, Word, PowerPoint, HTML, Markdown, text and email."""

from tieout_shared.documents.model import Document, Page
from tieout_shared.documents.reading import open_document, read_document, reader_for

__all__ = ["Document", "Page", "open_document", "read_document", "reader_for"]
