"""The years, quarters, months and days that a text names."""

import re

from tieout_shared.vocabulary.units import SIGNS

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b\.?"
YEAR = re.compile(
    rf"(?<![\d{SIGNS}])(?<!\d[.,])(?<![Aa]ct of )((?:19[5-9]|20[0-6])\d)(?![\d%]|[.,]\d|(?!Q)[^\W\d])"
    r"|\bFY ?['’]?(\d\d)(?!\d)"
)
DAY = re.compile(
    rf"\b({MONTH}) ?(\d\d?)(?:st|nd|rd|th)?\b|(?<![\w.,$])(\d\d?)(?:st|nd|rd|th)? ({MONTH})", re.IGNORECASE
)
MONTH_OF_YEAR = re.compile(rf"\b({MONTH}) (?:\d\d?, )?\d{{4}}", re.IGNORECASE)
QUARTER = re.compile(r"(?<![a-z])q([1-4])(?!\d)|\b(first|second|third|fourth)[ -](?:fiscal )?quarter", re.IGNORECASE)
ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4}
YEAR_END_IN_JANUARY = re.compile(r"\b(?:january \d\d?|february [1-4]) ?, ?(20\d\d)", re.IGNORECASE)
BASELINE = re.compile(
    r"(?:compar\w+ (?:to|with)|from|versus|over) (?:the |fiscal |year |full |\w+ quarter |of ){0,4}(\d{4})\b(?! to)",
    re.I,
)


def years_in(text: str) -> frozenset[int]:
    return frozenset(int(full or f"20{short}") for full, short in YEAR.findall(text))


def fiscal_years_in(text: str) -> frozenset[int]:
    """A year that ends in January goes by either number."""
    return years_in(text) | {int(year) - 1 for year in YEAR_END_IN_JANUARY.findall(text)}


def baseline_years_in(text: str) -> frozenset[int]:
    """The years that are only compared with."""
    return frozenset(map(int, BASELINE.findall(text)))


def quarters_in(text: str) -> frozenset[int]:
    return frozenset(ORDINALS.get(word.lower()) or int(digit) for digit, word in QUARTER.findall(text))


def months_in(text: str) -> frozenset[str]:
    return frozenset(month[:3].lower() for month in MONTH_OF_YEAR.findall(text))


def days_in(text: str) -> frozenset[tuple[str, int]]:
    return frozenset(((a or d)[:3].lower(), int(b or c)) for a, b, c, d in DAY.findall(text))


def undated(text: str) -> str:
    """With dates blanked out, and all else in its place."""
    for date in (DAY, YEAR, QUARTER):
        text = date.sub(lambda found: " " * len(found[0]), text)
    return text
