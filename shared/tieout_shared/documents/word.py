"""Word, with its tracked changes accepted and without hidden text. Pages break where Word last broke them."""

from tieout_shared.documents.model import PAGE_BREAK, Page, paginated, table_row
from tieout_shared.documents.office import Element, main_part, tag_of

MARGINS = ("footnotes", "endnotes", "header", "footer")
MARKS = {"tab": " ", "ptab": " ", "cr": "\n", "noBreakHyphen": "-", "lastRenderedPageBreak": PAGE_BREAK}
UNSEEN = {"del", "moveFrom", "pPr", "Fallback"}
"""A Fallback repeats a text box for older readers."""


def read(name: str, content: bytes) -> list[Page]:
    with main_part(name, content, "document", "Word") as document:
        texts = [text_of(part.xml).strip() for part in (document, *document.linked(*MARGINS))]
    return paginated("\n".join(filter(None, dict.fromkeys(texts))))


def text_of(element: Element) -> str:
    tag = tag_of(element)
    if tag in UNSEEN or (tag == "r" and is_set(element, "{*}rPr/{*}vanish")):
        return ""
    if tag == "t":
        return element.text or ""
    if tag == "br":
        return PAGE_BREAK if "page" in element.values() else "\n"
    parts = [text_of(child) for child in element]
    if tag == "tr":
        return PAGE_BREAK * any(PAGE_BREAK in cell for cell in parts) + table_row(parts) + "\n"
    if tag == "p":
        return PAGE_BREAK * is_set(element, "{*}pPr/{*}pageBreakBefore") + "".join(parts) + "\n"
    return MARKS.get(tag) or "".join(parts)


def is_set(element: Element, path: str) -> bool:
    setting = element.find(path)
    return setting is not None and {"0", "false", "off"}.isdisjoint(setting.values())
