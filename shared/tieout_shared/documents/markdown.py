"""Markdown as it is rendered, so that emphasis and links do not part the words of a phrase."""

from markdown_it import MarkdownIt

from tieout_shared.documents.html import visible_text
from tieout_shared.documents.model import PAGE_BREAK, Page, check_size, paginated
from tieout_shared.unpacking import text_of


def read(name: str, content: bytes) -> list[Page]:
    text, markdown = text_of(name, content), MarkdownIt("js-default", {"html": True, "breaks": True})
    check_size(name, characters=len(text))
    return paginated(PAGE_BREAK.join(visible_text(name, markdown.render(page)) for page in text.split(PAGE_BREAK)))
