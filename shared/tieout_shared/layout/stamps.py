"""Reads one header cell as a point in time."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from functools import lru_cache
from typing import Literal, NamedTuple

from tieout_shared.periods import EPOCH_1900
from tieout_shared.vocabulary.words import month_names, stems, translated
from tieout_shared.workbook import Value

YEARS = range(1990, 2101)
UNITS = {"month": 1, "quarter": 3, "half": 6, "year": 12}
LETTERS = {"m": 1, "q": 3, "t": 3, "h": 6, "s": 6, "y": 12}
SUFFIXES = {"a": "actual", "e": "forecast", "f": "forecast", "p": "forecast", "b": "forecast"}
NUMERALS = {
    word: str(n)
    for words in (
        "i ii iii iv v",
        "one two three four five six seven eight nine ten eleven twelve",
        "first second third fourth fifth",
    )
    for n, word in enumerate(words.split(), 1)
}
IGNORED = {"filler", "total", "actual", "forecast", "closing", "currency", "period", "number"}
DIGITS_ONLY = re.compile(
    r"(?i:as (?:at|of|on) )?(\d{1,4})[-/._](\d{1,4})(?:[-/._](\d{1,4}))?"
    r"(?:[ T]\d\d?:[\d:.+Z]+(?: ?[AP]M)?)?\W*[aefpbAEFPB]?\W*"
)
SHORT_YEAR = re.compile(r"['’F](\d\d)[AEFP]?")
YEARS_FROM_NOW = re.compile(r"(?:Ann[ée]e )?N(?: ?\+ ?(\d))?")
MONTH_SPAN = re.compile(r"(?:M|Months? ?)(\d+) ?[-–] ?M?(\d+)", re.IGNORECASE)
LENGTH_REMARK = re.compile(rf"\((?:{MONTH_SPAN.pattern}|\d+ ?(?:m|mo|months))\)", re.IGNORECASE)
QUARTER_SUFFIX = re.compile(r"(?<=\d)Q(?=[aefAEF]$)")
REMARK = re.compile(r"\s[-–—]\s|[(:\n]")
SERIALS = range(36526, 73051)
LONGEST = 48


class Stamp(NamedTuple):
    basis: Literal["calendar", "count", "name"]
    """`start` counts months from year 0, from the plan's first month, or from January of a year not given."""
    start: int
    length: int
    """1 for any date: the spacing of its neighbours tells how long its period is."""
    day: int = 0


def stamp_of(value: Value, other_way: bool = False) -> Stamp | None:
    """`other_way` reads 1/2/2027 with the month first, and "Jan 31" as a day instead of a year."""
    if isinstance(value, str):
        return written(value.strip(), other_way) if len(value) <= LONGEST else None
    if isinstance(value, date):
        return dated(value.year, value.month, value.toordinal())
    if isinstance(value, float) and value.is_integer():
        return numbered(int(value))
    return None


def unglued(row: Sequence[Value]) -> Sequence[Value]:
    """In print, two wide headings can run together and leave the next column with none: "SEPTEMBER OCTOBER"."""
    parted = list(row)
    for at, text in enumerate(row):
        if type(text) is str and (pair := two_months(text)):
            start = next((n for n in (at, at - 1) if 0 <= n < len(row) - 1 and None in row[n : n + 2]), None)
            if start is not None:
                parted[start : start + 2] = pair
    return parted


@lru_cache(maxsize=16384)
def two_months(text: str) -> tuple[str, str] | None:
    words = text.split()
    if len(words) not in (2, 4):
        return None
    pair = " ".join(words[: len(words) // 2]), " ".join(words[len(words) // 2 :])
    first, second = map(stamp_of, pair)
    return (
        pair if first and second and first.length == 1 == second.length == (second.start - first.start) % 12 else None
    )


def dated(year: int, month: int, day: int = 0) -> Stamp | None:
    year += 2000 if year < 100 else 0
    return Stamp("calendar", 12 * year + month - 1, 1, day) if year in YEARS and 1 <= month <= 12 else None


def numbered(number: int) -> Stamp | None:
    """A year, 202703, or the serial number of a month's first or last day."""
    if number in YEARS:
        return Stamp("calendar", 12 * number, 12)
    if number in SERIALS:
        day = EPOCH_1900 + timedelta(number)
        return dated(day.year, day.month) if 1 in (day.day, (day + timedelta(1)).day) else None
    return dated(*divmod(number, 100)) if number // 100 in YEARS else None


@lru_cache(maxsize=16384)
def written(text: str, other_way: bool) -> Stamp | None:
    if found := DIGITS_ONLY.fullmatch(text):
        return in_digits([int(part) for part in found.groups() if part], other_way)
    if found := SHORT_YEAR.fullmatch(text):
        return numbered(2000 + int(found[1]))
    if found := YEARS_FROM_NOW.fullmatch(text):
        return nth_year(int(found[1] or 0) + 1)
    if (found := MONTH_SPAN.fullmatch(text)) and (length := int(found[2]) - int(found[1]) + 1) in (3, 6, 12):
        return Stamp("count", int(found[1]) - 1, length) if (int(found[1]) - 1) % length == 0 else None
    text = LENGTH_REMARK.sub("", text)
    if text.startswith("T+"):  # Steps of no stated length, where "T1" is a quarter.
        return None
    head = REMARK.split(text, maxsplit=1)[0]
    return in_words(text, other_way) or (written(head.strip(), other_way) if head != text else None)


def in_digits(parts: list[int], other_way: bool) -> Stamp | None:
    first, second, *third = parts
    if first in YEARS and not third and second > 12 and second % 100 == (first + 1) % 100:
        return numbered(first + 1)
    if first in YEARS:
        year, month, day = first, second, third[0] if third else 0
    elif third:
        year, month, day = (third[0], first, second) if other_way else (third[0], second, first)
    else:
        year, month, day = (first, second, 0) if other_way else (second, first, 0)
    stamp = dated(year, month)
    return stamp._replace(day=date(stamp.start // 12, month, 1).toordinal() + day - 1) if stamp and day else stamp


def in_words(text: str, other_way: bool) -> Stamp | None:
    numbers: list[int] = []
    units: list[int] = []
    month, words = None, stems(QUARTER_SUFFIX.sub("Q ", text))
    for word, concepts in translated(words):
        if word.isdecimal() or word in NUMERALS:
            numbers.append(int(NUMERALS.get(word, word)))
        elif word in month_names():
            # "Jan–Mar" is a quarter, but two names side by side are two headers run together.
            if month not in (None, month_names()[word]) and not re.search("[-–/]", text):
                return None
            month = month_names()[word]
        elif unit := LETTERS.get(word) or next((UNITS[concept] for concept in concepts if concept in UNITS), None):
            units.append(unit)
        elif word not in SUFFIXES and not (concepts and IGNORED.issuperset(concepts)):
            return None
    year = next((number for number in numbers if number in YEARS), None)
    rest = [number for number in numbers if number not in YEARS]
    if month is not None:
        is_day = len(rest) == 1 and (other_way or words[0] in ("1", "01"))
        if year is None and len(rest) > len(units) and not is_day:
            year = rest[-1]
        if year and year in YEARS and len(rest) == 1 and not units and rest[0] <= 31:
            return in_digits([year, month + 1, rest[0]], other_way)
        return Stamp("name", month, 1) if year is None else dated(year, month + 1)
    if min(units, default=12) < 12:
        return within_year(units, rest, year)
    if year is not None:
        return numbered(year + (rest == [(year + 1) % 100])) if units or len(numbers) == 1 else None
    if len(words) == 2 and words[1] in SUFFIXES and rest and rest[0] in range(16, 40):
        return nth_year(rest[0])
    return nth_year(rest[-1]) if units and len(rest) in (1, 2) else None


def nth_year(number: int) -> Stamp | None:
    """FY25 is a date; Year 5 is a count."""
    return Stamp("count", 12 * (number - 1), 12) if number <= 15 else numbered(2000 + number)


def within_year(units: list[int], numbers: list[int], year: int | None) -> Stamp | None:
    """Month 14, Q1 2027, 1Q27, Q127, FY27 Q1, Y2 M3."""
    length = min(units)
    if year is None and length > 1 and len(numbers) == 1 and numbers[0] > 100:
        numbers = list(divmod(numbers[0], 100))
    if year is None and len(numbers) == 2:
        year_first = units[0] == 12 or (len(units) == 1 and numbers[0] > 12 // length)
        nth, whole = numbers[year_first], nth_year(numbers[not year_first])
    elif numbers:
        nth, whole = numbers[0], numbered(year) if year else None
    else:
        return None
    if whole is None:
        return Stamp("count", (nth - 1) * length, length) if nth < 1000 else None
    if nth * length > 12 and whole.basis == "count":
        return Stamp("count", (nth - 1) * length, length)
    return Stamp(whole.basis, whole.start + (nth - 1) * length, length) if 1 <= nth <= 12 // length else None
