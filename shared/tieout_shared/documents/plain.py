"""Text, which is read as it is written."""

from tieout_shared.documents.model import Page, paginated
from tieout_shared.unpacking import text_of


def read(name: str, content: bytes) -> list[Page]:
    return paginated(text_of(name, content))
