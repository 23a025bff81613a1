"""PowerPoint: text boxes, groups, tables and the figures behind charts, in reading order."""

from collections.abc import Iterable, Iterator
from typing import Any

import pptx
from pptx.shapes.group import GroupShape
from pptx.slide import Slide

from tieout_shared.documents.model import Page, check_size, table_row
from tieout_shared.documents.office import package


def read(name: str, content: bytes) -> list[Page]:
    with package(name, content, "PowerPoint") as file:
        slides = pptx.Presentation(file).slides
        check_size(name, pages=len(slides))
        return [read_slide(number, slide) for number, slide in enumerate(slides, 1)]


def read_slide(number: int, slide: Slide) -> Page:
    text = "\n".join(filter(None, map(str.strip, lines_of(slide.shapes))))
    notes = slide.notes_slide.notes_text_frame if slide.has_notes_slide else None
    scanned = not text and bool(slide.element.xpath(".//p:pic"))
    return Page(number, text, notes.text.strip() if notes else "", scanned)


def lines_of(shapes: Iterable[Any]) -> Iterator[str]:
    for shape in sorted(shapes, key=lambda shape: (shape.top or 0, shape.left or 0)):
        if isinstance(shape, GroupShape):
            yield from lines_of(shape.shapes)
        elif shape.has_text_frame:
            yield from shape.text_frame.text.splitlines()
        elif getattr(shape, "has_table", False):
            yield from (table_row(cell.text for cell in row.cells) for row in shape.table.rows)
        elif getattr(shape, "has_chart", False):
            yield from chart_rows(shape.chart)


def chart_rows(chart: Any) -> Iterator[str]:
    if chart.has_title and chart.chart_title.has_text_frame:
        yield chart.chart_title.text_frame.text
    try:
        plots = list(chart.plots)
    except ValueError:  # python-pptx has no reader for some 3-D and stock charts.
        return
    for plot in plots:
        yield table_row(["Series", *plot.categories])
        for series in plot.series:
            yield table_row([series.name, *("-" if value is None else f"{value:.12g}" for value in series.values)])
