"""PDF. A large file's pages are shared among the cores."""

import os
from concurrent.futures import ThreadPoolExecutor

from tieout_contracts.base import Refusal
from tieout_shared.documents.model import MAX_PAGES, Page
from tieout_shared.isolation import Crashed, isolated
from tieout_shared.pdf_text import UnreadablePdf, page_texts

BYTES_PER_READER, MOST_READERS = 2**19, 4


def read(name: str, content: bytes) -> list[Page]:
    readers = min(1 + len(content) // BYTES_PER_READER, os.cpu_count() or 1, MOST_READERS)

    def share(first: int) -> dict[int, str | None]:
        return isolated(page_texts, content, slice(first, None, readers), MAX_PAGES)

    try:
        with ThreadPoolExecutor(readers) as threads:
            texts = sorted(page for pages in threads.map(share, range(readers)) for page in pages.items())
    except UnreadablePdf as error:
        raise Refusal(f"{name} {error}") from error
    except Crashed as error:
        raise Refusal(f"{name} is corrupt, or too heavy to read within the limits of memory and time.") from error
    return [Page(number, text or "", scanned=text is None) for number, text in texts]
