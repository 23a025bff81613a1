"""Word, with its tracked changes accepted. Pages break where Word last broke them."""

from collections.abc import Iterable

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from lxml import etree

from tieout_shared.documents.model import PAGE_BREAK, Page, paginated, table_row
from tieout_shared.documents.office import package

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
MARGINS = (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES, RELATIONSHIP_TYPE.HEADER, RELATIONSHIP_TYPE.FOOTER)
MARKS = {"tab": " ", "ptab": " ", "cr": "\n", "noBreakHyphen": "-", "lastRenderedPageBreak": PAGE_BREAK}
UNSEEN = {"del", "moveFrom", "pPr", "Fallback"}
"""A Fallback repeats a text box for older readers."""


def read(name: str, content: bytes) -> list[Page]:
    with package(name, content, "Word") as file:
        document = docx.Document(file)
        margins = [link.target_part.blob for link in document.part.rels.values() if link.reltype in MARGINS]
        texts = [text_of(document.element).rstrip(), *(text_of(parse_xml(part)).strip() for part in margins)]
    return paginated("\n".join(dict.fromkeys(texts)))


def text_of(element: etree._Element) -> str:
    tag = str(element.tag).rpartition("}")[2]
    if tag == "t":
        return element.text or ""
    if tag == "br":
        return PAGE_BREAK if element.get(f"{W}type") == "page" else "\n"
    if tag == "tr":
        cells = [text_of(cell) for cell in element]
        return PAGE_BREAK * any(PAGE_BREAK in cell for cell in cells) + table_row(cells) + "\n"
    if tag == "p":
        return PAGE_BREAK * starts_page(element) + joined(element) + "\n"
    return "" if tag in UNSEEN else MARKS.get(tag) or joined(element)


def joined(elements: Iterable[etree._Element]) -> str:
    return "".join(map(text_of, elements))


def starts_page(paragraph: etree._Element) -> bool:
    setting = paragraph.find(f"{W}pPr/{W}pageBreakBefore")
    return setting is not None and setting.get(f"{W}val") not in ("0", "false", "off")
