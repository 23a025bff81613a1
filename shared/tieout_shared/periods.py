"""Periods of a timeline, as months counted from January of year 0."""

import math
import re
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from tieout_contracts.inputs import Periodicity

PERIODICITIES: dict[int, Periodicity] = {1: "monthly", 3: "quarterly", 6: "half-yearly", 12: "annual"}
LETTERS = {1: "M", 3: "Q", 6: "H", 12: "Y"}
LENGTHS = {letter: length for length, letter in LETTERS.items()}
PERIOD = re.compile(r"(\d{4})(?:-(?:(0[1-9]|1[0-2])|(Q[1-4]|H[12])))?|([MQHY])(\d{1,3})")
EPOCH_1900, EPOCH_1904 = date(1899, 12, 30), date(1904, 1, 1)
"""Day zero in the two date systems of Office."""


class Period(NamedTuple):
    start: int
    length: int
    relative: bool = False
    """In a model with no dates, `start` counts from the plan's first month."""

    def __str__(self) -> str:
        if self.relative:
            return f"{LETTERS[self.length]}{self.start // self.length + 1}"
        year, month = divmod(self.start, 12)
        if self.length in (3, 6):
            return f"{year}-{LETTERS[self.length]}{month // self.length + 1}"
        return month_name(self.start) if self.length == 1 else str(year)

    @property
    def end(self) -> int:
        return self.start + self.length - 1


@lru_cache(maxsize=4096)
def parse_period(text: str) -> Period | None:
    """The inverse of `str(period)`."""
    if not (found := PERIOD.fullmatch(text)):
        return None
    year, month, part, letter, count = found.groups()
    if letter:
        return Period((int(count) - 1) * LENGTHS[letter], LENGTHS[letter], relative=True)
    if part:
        return Period(12 * int(year) + (int(part[1]) - 1) * LENGTHS[part[0]], LENGTHS[part[0]])
    return Period(12 * int(year) + int(month) - 1, 1) if month else Period(12 * int(year), 12)


def month_name(month: int) -> str:
    return f"{month // 12:04}-{month % 12 + 1:02}"


def month_number(name: str) -> int:
    return 12 * int(name[:4]) + int(name[5:7]) - 1


def by_the_month(loss: float, months: int) -> float:
    """The monthly rate of loss that compounds to `loss` over that many months."""
    return loss if months == 1 or not 0 <= loss <= 1 else 1 - math.pow(1 - loss, 1 / months)
