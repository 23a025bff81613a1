"""The figures in a text, each with the precision at which it is written."""

import re
from typing import Literal, NamedTuple

from tieout_shared.evidence.dates import undated
from tieout_shared.vocabulary.units import SIGNS

Unit = Literal["number", "money", "percent"]

FIGURE = re.compile(
    rf"(?:([{SIGNS}]) ?)?"
    r"(?<![\w.])(\d{1,3}(?:,\d{3}){1,5}|\d{1,18})(\.\d{1,12})?"
    r"(?: ?(%|per ?cent\b|(?:k|thousand|mm?|mn|million|bn?|billion)\b)|x?\b)",
    re.IGNORECASE,
)
SCALES = {"k": 1e3, "t": 1e3, "m": 1e6, "b": 1e9}


class Figure(NamedTuple):
    text: str
    value: float
    step: float
    """The value of its last digit."""
    unit: Unit
    start: int
    end: int

    def times(self, scale: float) -> Figure:
        return self._replace(value=self.value * scale, step=self.step * scale)

    def rounds(self, other: Figure) -> bool:
        """Whether this is the other figure, at this one's precision and no more than a tenth away."""
        alike = (self.unit == "percent") == (other.unit == "percent")
        return alike and abs(self.value - other.value) <= min(self.step / 2, self.value / 10)


def figures_in(text: str) -> list[Figure]:
    """Every number that is not part of a date."""
    figures = []
    for found in FIGURE.finditer(undated(text)):
        sign, whole, fraction, suffix = found.groups(" ")
        scale = SCALES.get(suffix[0].lower(), 1)
        unit: Unit = "percent" if suffix[0] in "%pP" else "money" if sign.strip() else "number"
        value, step = float(whole.replace(",", "") + fraction) * scale, scale * 10.0 ** -len(fraction[1:])
        figures.append(Figure(found[0].strip(), value, step, unit, *found.span()))
    return figures
