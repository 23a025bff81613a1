"""A PowerPoint deck: its text boxes, tables and the data behind its charts."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from io import BytesIO
from typing import Any

from pptx import Presentation

from tieout_agents.claim_checker.deck.statements import (
    Box,
    Statement,
    is_figure,
    is_period,
    scale_note,
    sentences,
    statements_on,
)
from tieout_agents.claim_checker.words import mentions_in

EMU_PER_POINT = 12_700


def statements_in(content: bytes) -> Iterator[Statement]:
    for page, slide in enumerate(Presentation(BytesIO(content)).slides, 1):
        shapes = list(flattened(slide.shapes))
        boxes = [box_of(shape) for shape in shapes if shape.has_text_frame and shape.text_frame.text.strip()]
        topmost = min((box for box in boxes if not is_figure(box.text)), key=lambda box: box.top, default=None)
        title = (slide.shapes.title and slide.shapes.title.text) or (topmost.text if topmost else "")
        note = scale_note([box.text for box in boxes])
        yield from statements_on(page, title, boxes)
        for shape in shapes:
            if getattr(shape, "has_table", False):
                rows = [[" ".join(cell.text.split()) for cell in row.cells] for row in shape.table.rows]
                yield from (Statement(page, text, title, f"{rows[0][0]} {note}", True) for text in table_cells(rows))
            elif getattr(shape, "has_chart", False):
                yield from (
                    Statement(page, text, title, f"{name} {note}", True) for text, name in chart_points(shape.chart)
                )


def flattened(shapes: Any) -> Iterator[Any]:
    for shape in shapes:
        yield from flattened(shape.shapes) if hasattr(shape, "shapes") else [shape]


def box_of(shape: Any) -> Box:
    left, top, width, height = (
        (size or 0) / EMU_PER_POINT for size in (shape.left, shape.top, shape.width, shape.height)
    )
    return Box(shape.text_frame.text.replace("\v", " ").strip(), left, top, left + width, top + height)


def table_cells(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    has_header = not any(map(is_figure, rows[0][1:]))
    for row in rows[has_header:]:
        for header, text in zip(rows[0][1:], row[1:], strict=False):
            words = (header, row[0]) if is_period(row[0]) else (row[0], header)
            yield from sentences(f"{', '.join(words) if has_header else row[0]}: {text}")


def chart_points(chart: Any) -> Iterator[tuple[str, str]]:
    """Each point in words, with the chart's title."""
    title = chart.chart_title.text_frame.text if chart.has_title and chart.chart_title.has_text_frame else ""
    for plot in chart.plots:
        for series in plot.series:
            name = series.name if mentions_in(series.name) or not title else f"{title}, {series.name}"
            shows_percent = any("%" in code for code in series._element.xpath(".//c:val//c:formatCode/text()"))
            for category, value in zip(plot.categories, series.values, strict=False):
                if value is not None:
                    is_share = shows_percent and abs(value) <= 10
                    digits = Decimal(f"{100 * value if is_share else value:.12g}")
                    yield f"{name}, {category}: {digits:,f}{'%' * shows_percent}", title
