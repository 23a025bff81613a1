"""A PowerPoint deck: its text boxes, tables and the data behind its charts."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import takewhile

from tieout_agents.claim_checker.deck.statements import (
    Statement,
    is_figure,
    is_period,
    scale_note,
    sentences,
    statements_on,
)
from tieout_agents.claim_checker.language.figures import scale_in
from tieout_agents.claim_checker.language.words import mentions_in
from tieout_shared.documents.charts import Chart
from tieout_shared.documents.slides import slides_in
from tieout_shared.sentences import tidied


def statements_in(name: str, content: bytes) -> Iterator[Statement]:
    for page, slide in enumerate(slides_in(name, content), 1):
        texts = [tidied(box.text) for box in slide.boxes]
        title, note = (
            tidied(slide.title) or next((text for text in texts if not is_figure(text)), ""),
            scale_note(texts),
        )
        yield from statements_on(page, title, slide.boxes)
        for table in (table for table in slide.tables if table and table[0]):
            rows = [[one_line(cell) for cell in row] for row in table if row]
            header = header_row(rows)
            heading = " ".join([*(row[0] for row in rows[: header + 1]), note])
            yield from (Statement(page, text, title, heading, True) for text in table_cells(rows[header:]))
        for chart in slide.charts:
            heading = one_line(f"{chart.title} {note}")
            yield from (Statement(page, one_line(text), title, heading, True) for text in chart_points(chart))


def one_line(text: str) -> str:
    return " ".join(tidied(text).split())


def header_row(rows: Sequence[Sequence[str]]) -> int:
    """A title, or a band such as "Forecast", may stand above the periods."""
    worded = takewhile(lambda row: not any(map(is_figure, row[1:])), rows)
    return next((number for number, row in enumerate(worded) if sum(map(is_period, row[1:])) > 1), 0)


def table_cells(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    has_header = not any(map(is_figure, rows[0][1:]))
    for row in rows[has_header:]:
        for header, text in zip(rows[0][1:], row[1:], strict=False):
            words = (header, row[0]) if is_period(row[0]) else (row[0], header)
            yield from sentences(f"{', '.join(words) if has_header else row[0]}: {text}")


def chart_points(chart: Chart) -> Iterator[str]:
    for series in chart.series:
        name = series.name if mentions_in(series.name) or not chart.title else f"{chart.title}, {series.name}"
        unit = "%" if "%" in series.number_format else unit_in(series.number_format)
        yield from (f"{name}, {category}: {Decimal(f'{value:.12g}'):,f}{unit}" for category, value in series.shown)


def unit_in(number_format: str) -> str:
    """The M of `0.0"M"`. Commas before it mean that the format itself divides, and the value is in whole units."""
    found = re.search(r'[0#](,*)[ \\"]+([a-z]+)', number_format.partition(";")[0], re.IGNORECASE)
    return found[2] if found and not found[1] and scale_in(found[2]) > 1 else ""
