"""HTML as a reader sees it. Pages break where its styles break them in print."""

import re

from lxml import etree

from tieout_contracts.base import Refusal
from tieout_shared.documents.model import PAGE_BREAK, Page, paginated, superscript, table_row
from tieout_shared.unpacking import text_of
from tieout_shared.vocabulary.units import SIGNS

UNSEEN = {"script", "style", "title", "template"}
BLOCKS = {"p", "div", "br", "hr", "li", "dt", "dd", "table", "caption", "blockquote", "pre", "figcaption", "td", "th"}
BLOCKS |= {"h1", "h2", "h3", "h4", "h5", "h6", "section", "article", "header", "footer", "aside", "nav", "main"}
BLOCKS |= {"center", "address", "button", "option", "summary", "details", "form", "ul", "ol"}
HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
BREAK = re.compile(r"break-(before|after)\s*:\s*(?:always|page)", re.IGNORECASE)
SPACE = re.compile(r"\s+")
LONE_SIGN = re.compile(rf"(?<=[{SIGNS}(]) \| | \| (?=[%)])")
"""Financial tables give a currency sign or a closing bracket a cell of its own."""


def read(name: str, content: bytes) -> list[Page]:
    return paginated(visible_text(name, text_of(name, content)))


def visible_text(name: str, markup: str) -> str:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(markup.encode(errors="replace"), parser)
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise Refusal(f"{name} is nested too deeply, or has too long a run of text, to be read as HTML.")
    lines = (line.strip(" ") for line in ("" if root is None else shown(root)).split("\n"))
    return "\n".join(filter(None, lines))


def shown(element: etree._Element) -> str:
    style = element.get("style", "")
    if element.tag in UNSEEN or element.get("hidden") is not None or HIDDEN.search(style):
        return ""
    if element.tag == "tr" and element.find(".//table") is None:
        text = LONE_SIGN.sub("", table_row(map(shown, element))) + "\n"
    elif element.tag == "pre":
        text = "".join(map(str, element.itertext()))
    else:
        text = spaced(element.text) + "".join([shown(child) + spaced(child.tail) for child in element])
    if element.tag == "sup":
        text = superscript(text)
    if element.tag == "li" and text.strip():
        text = "• " + text.strip("\n ")
    if element.tag in BLOCKS:
        text = f"\n{text}\n"
    sides = [side.lower() for side in BREAK.findall(style)]
    return PAGE_BREAK * ("before" in sides) + text + PAGE_BREAK * ("after" in sides)


def spaced(text: str | None) -> str:
    return SPACE.sub(" ", text) if text else ""
