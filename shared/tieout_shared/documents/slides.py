"""PowerPoint: each slide's text boxes, tables and the figures behind its charts."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tieout_shared.documents.model import Page, check_size, table_row
from tieout_shared.documents.office import Element, Part, main_part, tag_of

EMU_PER_POINT = 12_700
INHERITS = {"sld": ("slideLayout", "idx"), "sldLayout": ("slideMaster", "type")}
TITLES = ("title", "ctrTitle")


class Box(NamedTuple):
    """Paragraphs are separated by line feeds. Positions are in points from the slide's top left corner."""

    text: str
    left: float
    top: float
    right: float
    bottom: float


class ChartSeries(NamedTuple):
    name: str
    number_format: str
    points: list[tuple[str, float]]
    """Each value with its category."""


class Chart(NamedTuple):
    title: str
    series: list[ChartSeries]


@dataclass(frozen=True)
class Slide:
    title: str
    boxes: list[Box]
    """In reading order, with the title among them."""
    tables: list[list[list[str]]]
    charts: list[Chart]
    notes: str
    has_picture: bool


def read(name: str, content: bytes) -> list[Page]:
    pages = []
    for number, slide in enumerate(slides_in(name, content), 1):
        text = "\n".join(filter(None, lines_of(slide)))
        pages.append(Page(number, text, slide.notes, scanned=slide.has_picture and not text))
    return pages


def lines_of(slide: Slide) -> Iterator[str]:
    yield from (box.text for box in slide.boxes)
    yield from (table_row(row) for table in slide.tables for row in table)
    for chart in slide.charts:
        yield chart.title
        for series in chart.series:
            scale, sign = (100, "%") if "%" in series.number_format else (1, "")
            yield table_row(["Series", *(category for category, _ in series.points)])
            yield table_row([series.name, *(f"{value * scale:.12g}{sign}" for _, value in series.points)])


def slides_in(name: str, content: bytes) -> list[Slide]:
    with main_part(name, content, "presentation", "PowerPoint") as deck:
        listed = deck.xml.findall("{*}sldIdLst/{*}sldId")
        check_size(name, pages=len(listed))
        return [slide_of(part) for part in {part.path: part for part in map(deck.followed, listed)}.values()]


def slide_of(part: Part) -> Slide:
    shapes = [(shape, text) for shape in shown(part.xml, "sp") if (text := text_of(shape))]
    notes = (shape for page in part.linked("notesSlide") for shape in shown(page.xml, "sp"))
    return Slide(
        title=next((text for shape, text in shapes if placeholder(shape).get("type") in TITLES), ""),
        boxes=sorted((box_of(text, shape, part) for shape, text in shapes), key=lambda box: (box.top, box.left)),
        tables=[
            [[text_of(cell) for cell in row.iterfind("{*}tc")] for row in table.iterfind("{*}tr")]
            for table in shown(part.xml, "tbl")
        ],
        charts=[chart_of(part.followed(chart).xml) for chart in shown(part.xml, "chart")],
        notes="\n".join(text_of(shape) for shape in notes if placeholder(shape).get("type") == "body"),
        has_picture=bool(shown(part.xml, "blip")),
    )


def shown(root: Element, tag: str) -> list[Element]:
    """A Fallback repeats a shape for older readers."""
    return [found for found in root.iter(f"{{*}}{tag}") if next(found.iterancestors("{*}Fallback"), None) is None]


def text_of(element: Element) -> str:
    paragraphs = (
        "".join("\n" if tag_of(run) == "br" else run.text or "" for run in paragraph.iter("{*}t", "{*}br"))
        for paragraph in element.iter("{*}p")
    )
    return "\n".join(filter(None, map(str.strip, paragraphs)))


def placeholder(shape: Element) -> dict[str, str]:
    found = shape.find("{*}nvSpPr/{*}nvPr/{*}ph")
    return {} if found is None else {"type": "body", "idx": "0"} | dict(found.items())


def placement(shape: Element, part: Part) -> Element | None:
    """A placeholder with no position takes that of the layout's with its index, or of the master's of its type."""
    if (own := shape.find("{*}spPr/{*}xfrm")) is not None or not (holder := placeholder(shape)):
        return own
    kind, key = INHERITS.get(tag_of(part.xml), ("", "type"))
    wanted = {"ctrTitle": "title", "subTitle": "body"}.get(holder[key], holder[key])
    for base in part.linked(kind):
        for other in base.xml.iter("{*}sp"):
            if placeholder(other).get(key) == wanted and tag_of(base.xml) != tag_of(part.xml):
                return placement(other, base)
    return None


def pair(frame: Element | None, tag: str) -> complex:
    """A point or a size, as x + yi."""
    found = None if frame is None else frame.find(f"{{*}}{tag}")
    return 0j if found is None else complex(*(float(found.get(axis, found.get(f"c{axis}", 0))) for axis in "xy"))


def box_of(text: str, shape: Element, part: Part) -> Box:
    frame = placement(shape, part)
    corners = [pair(frame, "off"), pair(frame, "off") + pair(frame, "ext")]
    for group in shape.iterancestors("{*}grpSp"):
        # A group has its own coordinates, which it stretches over its place on the slide.
        frame = group.find("{*}grpSpPr/{*}xfrm")
        outer, inner = pair(frame, "ext"), pair(frame, "chExt")
        across, down = outer.real / inner.real if inner.real else 1, outer.imag / inner.imag if inner.imag else 1
        inside = (corner - pair(frame, "chOff") for corner in corners)
        corners = [pair(frame, "off") + complex(corner.real * across, corner.imag * down) for corner in inside]
    start, end = (corner / EMU_PER_POINT for corner in corners)
    return Box(text, start.real, start.imag, end.real, end.imag)


def cached(series: Element, *tags: str) -> dict[str, str]:
    """The values that the chart last showed, by index. Of categories on several levels, the innermost."""
    points = [point for tag in tags for point in series.iterfind(f"{{*}}{tag}//{{*}}pt")]
    return {point.get("idx", ""): point.findtext("{*}v", "") for point in reversed(points)}


def series_of(series: Element) -> ChartSeries:
    categories, values = cached(series, "cat", "xVal"), cached(series, "val", "yVal")
    points = [
        (categories.get(index, ""), float(value))
        for index, value in sorted(values.items(), key=lambda point: int(point[0]))
        if value.strip() and not value.startswith("#")
    ]
    return ChartSeries(series.findtext("{*}tx//{*}v", ""), series.findtext("{*}val//{*}formatCode", "General"), points)


def chart_of(chart: Element) -> Chart:
    title = chart.find("{*}chart/{*}title")
    words = "" if title is None else text_of(title) or title.findtext(".//{*}v", "")
    return Chart(words, [series_of(series) for series in chart.iter("{*}ser")])
