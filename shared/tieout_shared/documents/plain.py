"""Text and Markdown, which are read as they are written."""

from charset_normalizer import from_bytes

from tieout_contracts.base import Refusal
from tieout_shared.documents.model import Page, paginated


def read(name: str, content: bytes) -> list[Page]:
    return paginated(decoded(name, content))


def decoded(name: str, content: bytes) -> str:
    if (match := from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()) is None:
        raise Refusal(f"{name} is not text.")
    return str(match)
