"""Words, years and figures, read the same way in questions, passages and the index."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

Terms = tuple[str, ...]
Unit = Literal["number", "money", "percent"]

SMALL_WORDS = "a an the of and or in on at to for from by as with s is are was were be been its our their that this"
COMPOUND_PARTS = "cash flow flows top line spin off pass through pre tax non current vested recurring operating"
"""Words that are written both together and apart."""
ANALYZER = (
    TextAnalyzerBuilder(Tokenizer.simple())
    .filter(Filter.lowercase())
    .filter(Filter.ascii_fold())
    .filter(Filter.split_compound(COMPOUND_PARTS.split()))
    .filter(Filter.custom_stopword(SMALL_WORDS.split()))
    .filter(Filter.stemmer("english"))
    .build()
)

RESPELLINGS = [
    (re.compile(r"ale\b(?<=\b[Ss]ale)"), "elling"),
    (re.compile(r"[Uu](?<!\w.)(?:\.[Ss]|(?<=U)S)(?![\w$])"), "USA"),
    (re.compile(r"&(?<=[A-Za-z]&)(?=[A-Za-z]\b)"), "n"),
    (re.compile(r"[0-9](?<![0-9].)(?:(?<=[A-Za-z].)[0-9]*|[0-9]*(?=[A-Za-z]))"), r" \g<0> "),
]
"""Keeps `held for sale` apart from `sales` and `US` from `us`; keeps `R&D` whole; parts `FY2026` and `Sales1`."""

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b\.?"
YEAR = re.compile(
    r"(?<![\d$€£])(?<!\d[.,])(?<![Aa]ct of )((?:19[5-9]|20[0-6])\d)(?![\d%]|[.,]\d|(?!Q)[^\W\d])"
    r"|\bFY ?['’]?(\d\d)(?!\d)"
)
DAY = re.compile(
    rf"\b({MONTH}) ?(\d\d?)(?:st|nd|rd|th)?\b|(?<![\w.,$])(\d\d?)(?:st|nd|rd|th)? ({MONTH})", re.IGNORECASE
)
MONTH_OF_YEAR = re.compile(rf"\b({MONTH}) (?:\d\d?, )?\d{{4}}", re.IGNORECASE)
QUARTER = re.compile(r"(?<![a-z])q([1-4])(?!\d)|\b(first|second|third|fourth)[ -](?:fiscal )?quarter", re.IGNORECASE)
ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4}
FIGURE = re.compile(
    r"(?:([$€£¥]) ?)?(?<![\w.])(\d{1,3}(?:,\d{3}){1,5}|\d{1,18})(\.\d{1,12})?"
    r"(?: ?(%|per ?cent\b|(?:k|thousand|mm?|mn|million|bn?|billion)\b)|x?\b)",
    re.IGNORECASE,
)
YEAR_END_IN_JANUARY = re.compile(r"\b(?:january \d\d?|february [1-4]) ?, ?(20\d\d)", re.IGNORECASE)
BASELINE = re.compile(
    r"(?:compar\w+ (?:to|with)|from|versus|over) (?:the |fiscal |year |full |\w+ quarter |of ){0,4}(\d{4})\b(?! to)",
    re.I,
)
HYPOTHETICAL = re.compile(r"\b(?:could|may|might|cannot be certain)\b")
ASIDE = re.compile(r"\([^()]*\)")
SCALES = {"k": 1e3, "t": 1e3, "m": 1e6, "b": 1e9}


class Figure(NamedTuple):
    text: str
    value: float
    step: float
    """The value of its last digit."""
    unit: Unit
    start: int
    end: int

    def times(self, scale: float) -> "Figure":
        return self._replace(value=self.value * scale, step=self.step * scale)

    def rounds(self, other: "Figure") -> bool:
        """Whether this is the other figure, at this one's precision and no more than a tenth away."""
        alike = (self.unit == "percent") == (other.unit == "percent")
        return alike and abs(self.value - other.value) <= min(self.step / 2, self.value / 10)


def prepared(text: str) -> str:
    """As the analyzer needs it."""
    for pattern, spelling in RESPELLINGS:
        text = pattern.sub(spelling, text)
    return text


def terms(text: str) -> Terms:
    return tuple(ANALYZER.analyze(prepared(text)))


def written(phrase: Terms, text: str) -> str:
    """The words of the text that gave these terms."""
    words = [(term, word.strip("?,.:;()")) for word in text.split() for term in terms(word)]
    start, end = span_of(phrase, [term for term, _ in words], slack=3) or (0, 0)
    return " ".join(dict.fromkeys(word for _, word in words[start:end])) or " ".join(phrase)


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


def span_of(phrase: Sequence[str], text: Sequence[str], slack: int = 0) -> tuple[int, int] | None:
    """Where the phrase first stands in the text: in order, with at most `slack` other words among its own."""
    if not phrase or phrase[0] not in text:
        return None
    for start, term in enumerate(text):
        if term == phrase[0]:
            matched = 0
            for end, word in enumerate(text[start : start + len(phrase) + slack], start + 1):
                matched += word == phrase[matched]
                if matched == len(phrase):
                    return start, end
    return None
