"""PowerPoint: each slide's text boxes, tables and the figures behind its charts."""

from collections.abc import Iterator
from dataclasses import dataclass

from tieout_shared.documents.charts import Chart, chart_of
from tieout_shared.documents.model import Box, Page, check_size, table_row
from tieout_shared.documents.office import Element, Part, main_part, tag_of
from tieout_shared.documents.shapes import box_of, placeholder, shown, text_of

TITLES = ("title", "ctrTitle")


@dataclass(frozen=True)
class Slide:
    title: str
    boxes: list[Box]
    """In reading order, with the title among them."""
    tables: list[list[list[str]]]
    charts: list[Chart]
    template: str
    """What the layout adds, such as a disclaimer."""
    notes: str
    has_picture: bool


def read(name: str, content: bytes) -> list[Page]:
    pages = []
    for number, slide in enumerate(slides_in(name, content), 1):
        text = "\n".join(filter(None, lines_of(slide)))
        scanned = slide.has_picture and not text
        pages.append(Page(number, "" if scanned else f"{text}\n{slide.template}".strip(), slide.notes, scanned))
    return pages


def lines_of(slide: Slide) -> Iterator[str]:
    yield from (box.text for box in slide.boxes)
    yield from (table_row(row) for table in slide.tables for row in table)
    for chart in slide.charts:
        yield chart.title
        for series in chart.series:
            sign = "%" if "%" in series.number_format else ""
            yield table_row(["Series", *(category for category, _ in series.points)])
            yield table_row([series.name, *(f"{value:.12g}{sign}" for _, value in series.shown)])


def slides_in(name: str, content: bytes) -> list[Slide]:
    with main_part(name, content, "presentation", "PowerPoint") as deck:
        listed = deck.xml.findall("{*}sldIdLst/{*}sldId")
        check_size(name, pages=len(listed))
        return [slide_of(part) for part in {part.path: part for part in map(deck.followed, listed)}.values()]


def slide_of(part: Part) -> Slide:
    shapes = [(shape, text) for shape in shown(part.xml, "sp") if (text := text_of(shape))]
    shapes += [(frame, text) for frame, text in diagrams(part) if text]
    notes = (shape for page in part.linked("notesSlide") for shape in shown(page.xml, "sp"))
    return Slide(
        title=next((text for shape, text in shapes if placeholder(shape).get("type") in TITLES), ""),
        boxes=sorted((box_of(text, shape, part) for shape, text in shapes), key=lambda box: (box.top, box.left)),
        tables=[
            [[text_of(cell) for cell in row.iterfind("{*}tc")] for row in table.iterfind("{*}tr")]
            for table in shown(part.xml, "tbl")
        ],
        charts=[chart_of(part.followed(chart).xml) for chart in shown(part.xml, "chart")],
        template="\n".join(filter(None, template_text(part))),
        notes="\n".join(text_of(shape) for shape in notes if placeholder(shape).get("type") == "body"),
        has_picture=bool(shown(part.xml, "blip")),
    )


def diagrams(part: Part) -> Iterator[tuple[Element, str]]:
    """SmartArt keeps its text in a part of its own."""
    for frame in shown(part.xml, "graphicFrame"):
        for links in frame.iter("{*}relIds"):
            yield frame, text_of(part.followed(links, "dm").xml)


def template_text(part: Part) -> Iterator[str]:
    """A layout's placeholders are prompts to the author. Its other text, and its master's, shows on the slide."""
    if part.xml.get("showMasterSp") not in ("0", "false"):
        for base in part.linked("slideLayout" if tag_of(part.xml) == "sld" else "slideMaster"):
            yield from (text_of(shape) for shape in shown(base.xml, "sp") if not placeholder(shape))
            yield from template_text(base) if tag_of(part.xml) == "sld" else ()
