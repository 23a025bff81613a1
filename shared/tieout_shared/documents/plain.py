"""Text and Markdown, which are read as they are written."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE

from tieout_contracts.base import Refusal
from tieout_shared.documents.model import Page, paginated


def read(name: str, content: bytes) -> list[Page]:
    return paginated(decoded(name, content))


def decoded(name: str, content: bytes) -> str:
    try:
        return content.decode("utf-16" if content.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig")
    except UnicodeDecodeError as error:
        raise Refusal(f"{name} is not text in UTF-8 or UTF-16.") from error
