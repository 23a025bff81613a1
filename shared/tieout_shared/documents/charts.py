"""The figures behind a PowerPoint chart."""

import re
from datetime import date, timedelta
from typing import NamedTuple

from tieout_shared.display import MONTHS
from tieout_shared.documents.office import Element
from tieout_shared.documents.shapes import text_of
from tieout_shared.number_formats import codes_in
from tieout_shared.periods import EPOCH_1900, EPOCH_1904


class ChartSeries(NamedTuple):
    name: str
    number_format: str
    points: list[tuple[str, float]]
    """Each value with its category."""

    @property
    def shown(self) -> list[tuple[str, float]]:
        """With a percentage in hundredths, as its label has it."""
        factor = 100 if "%" in codes_in(self.number_format) else 1
        return [(category, factor * value) for category, value in self.points]


class Chart(NamedTuple):
    title: str
    series: list[ChartSeries]


def cached(series: Element, *tags: str) -> dict[str, str]:
    """The values that the chart last showed, by index. Of categories on several levels, the innermost."""
    points = [point for tag in tags for point in series.iterfind(f"{{*}}{tag}//{{*}}pt")]
    return {point.get("idx", ""): point.findtext("{*}v", "") for point in reversed(points)}


def category_of(value: str, number_format: str, epoch: date) -> str:
    """On an axis of dates a category is a count of days, shown as its year or its month."""
    codes = codes_in(number_format).lower()
    if not re.search("yy|mmm", codes) or not re.fullmatch(r"\d{5}(?:\.\d+)?", value):
        return value
    day = epoch + timedelta(float(value))
    return f"{MONTHS[day.month - 1]} {day.year}" if "m" in codes else str(day.year)


def format_of(series: Element) -> str:
    """Its labels' own format, or that of all its plot's labels, unless they follow the data's."""
    found = (holder.find("{*}dLbls/{*}numFmt") for holder in (series, *series.iterancestors()))
    labels = next((one for one in found if one is not None), None)
    if labels is None or labels.get("sourceLinked") in ("1", "true"):
        return series.findtext("{*}val//{*}formatCode", "General")
    return labels.get("formatCode", "General")


def series_of(series: Element, epoch: date) -> ChartSeries:
    categories, values = cached(series, "cat", "xVal"), cached(series, "val", "yVal")
    shown_as = series.findtext("{*}cat//{*}formatCode") or series.findtext("{*}xVal//{*}formatCode", "")
    points = [
        (category_of(categories.get(index, ""), shown_as, epoch), float(value))
        for index, value in sorted(values.items(), key=lambda point: int(point[0]))
        if value.strip() and not value.startswith("#")
    ]
    return ChartSeries(series.findtext("{*}tx//{*}v", ""), format_of(series), points)


def chart_of(chart: Element) -> Chart:
    title = chart.find("{*}chart/{*}title")
    words = "" if title is None else text_of(title) or title.findtext(".//{*}v", "")
    from_1904 = any(flag.get("val", "1") in ("1", "true") for flag in chart.iterfind("{*}date1904"))
    epoch = EPOCH_1904 if from_1904 else EPOCH_1900
    return Chart(words, [series_of(series, epoch) for series in chart.iter("{*}ser")])
