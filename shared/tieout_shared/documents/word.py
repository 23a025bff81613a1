"""Word, with its tracked changes accepted and without hidden text. Pages break where Word last broke them."""

import re

from tieout_shared.documents.model import PAGE_BREAK, Page, paginated, superscript, table_row
from tieout_shared.documents.office import Element, main_part, tag_of

OTHER_PARTS = ("diagramData", "footnotes", "endnotes", "header", "footer")
TURN = "\v"
"""Where the text ran on to the next page."""
TURN_IN_SENTENCE = re.compile(rf"(?<=[^\f\n])(?<![.!?] ){TURN}([^\f\n{TURN}]*?(?:[.!?] |$))", re.MULTILINE)
MARKS = {"tab": " ", "ptab": " ", "cr": "\n", "noBreakHyphen": "-", "lastRenderedPageBreak": TURN}
UNSEEN = {"del", "moveFrom", "pPr", "Fallback"}
"""A Fallback repeats a text box for older readers."""


def read(name: str, content: bytes) -> list[Page]:
    with main_part(name, content, "document", "Word") as document:
        texts = [text_of(part.xml).strip() for part in (document, *document.linked(*OTHER_PARTS))]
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
        # A sentence stays whole, on the page where it starts.
        text = TURN_IN_SENTENCE.sub(r"\1\f", "".join(parts)).replace(TURN, PAGE_BREAK)
        return PAGE_BREAK * is_set(element, "{*}pPr/{*}pageBreakBefore") + text + "\n"
    if tag == "r" and any("superscript" in align.values() for align in element.iterfind("{*}rPr/{*}vertAlign")):
        return superscript("".join(parts))
    return MARKS.get(tag) or "".join(parts)


def is_set(element: Element, path: str) -> bool:
    setting = element.find(path)
    return setting is not None and {"0", "false", "off"}.isdisjoint(setting.values())
