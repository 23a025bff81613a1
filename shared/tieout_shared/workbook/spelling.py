"""Numbers written as text, in any locale. One file has one decimal mark, which its own figures give away."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

lazy from tieout_shared.vocabulary.units import amount_marks

ZEROED = str.maketrans("123456789", "0" * 9)


@lru_cache(maxsize=4096)
def marks_in(shape: str) -> list[str]:
    return [mark for mark in amount_marks() if mark in shape]


def marked(text: str) -> tuple[str, str]:
    """The text with ¤ for each currency mark, and the longest of those marks."""
    marks = marks_in(text.translate(ZEROED))
    for mark in marks:
        text = text.replace(mark, "¤")
    return text, marks[0] if marks else ""


class MoneyPattern(NamedTuple):
    """A pattern in which ¤ is any currency's mark."""

    pattern: str

    def fullmatch(self, text: str) -> re.Match[str] | None:
        return re.fullmatch(self.pattern, marked(text)[0])

    def search(self, text: str) -> re.Match[str] | None:
        return re.search(self.pattern, marked(text)[0])


# Most workbooks have no number typed as text, so a pattern is compiled only when it is needed.
NUMBER = (
    r"'?(?P<before>(?:[-(+¤]\s*){0,3})"
    r"(?P<digits>(?=[.,]?\d)[\d.,]{1,40}(?:[\s'’]\d[\d.,]{1,40}){0,5})(?P<exponent>[eE][-+]?\d\d?)?"
    r"\s*(?P<unit>%|x|[kK]|MM|mm|mn|[mM]|bn|B)?(?P<after>(?:\s*[-)%¤]){0,3})"
)
WHOLE = r"0|[1-9]\d*(?:\s\d{3})?"
"""The number format `# ##0` prints only the last space: 1765 614."""
DIGITS = {
    decimal: rf"(?:{WHOLE}|[1-9]\d{{0,2}}(?:{group}\d\d)*(?:{group}\d{{3}})+)?(?:[{decimal}]\d+)?"
    for decimal, group in ((".", r"[,\s'’]"), (",", r"[.\s'’]"))
}
UNITS = {"%": -2, "k": 3, "m": 6, "mm": 6, "mn": 6, "b": 9, "bn": 9}
"""Powers of ten."""
PLAIN = re.compile(r"-?(?:[1-9]\d{3,17}|0)(?:\.\d+)?|-?[1-9]\d{0,2}(?:\.(?:\d\d?|\d{4,}))?")
NIL, MARK = MoneyPattern(r"(?:¤\s*)?[-–—−](?:\s*[¤%])?"), MoneyPattern("¤")
DIGIT, SEPARATORS = re.compile(r"\d"), re.compile(r"\D")
SHORT = r"\d\d?[.,]\d\d?"
UNGROUPED = r"-?(?!(?:19|20)\d\d$)\d{4,}"
MONTH = re.compile(r"(?P<month>0?[1-9]|1[0-2])\.(?P<year>20\d\d)|(?P<year2>20\d\d)\.(?P<month2>0[1-9]|1[0-2])")
PERIOD = r"\d\d?M|\d{4}[BM]"
NARROWED = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | dict.fromkeys(map(ord, "−–‑▲△"), ord("-"))
"""Full-width digits and signs, and other minuses. Unicode normalisation would turn a footnote's ² into a digit."""
CONVINCING = 3


class Spelled(NamedTuple):
    readings: dict[str, float]
    """By decimal mark: 1,200 has two that differ, 1,5 has one."""
    currency: str
    suggests: str
    """The decimal mark that it is evidence for, if any."""

    @property
    def is_ambiguous(self) -> bool:
        return len(set(self.readings.values())) > 1


def spelled(text: str) -> Spelled | None:
    if len(text) > 80 or not DIGIT.search(text):
        return None
    text, currency = marked(text if text.isascii() else text.translate(NARROWED))
    if not (found := re.fullmatch(NUMBER, text)):
        return None
    digits, around = found["digits"], found["before"] + found["after"]
    if around.count("(") != around.count(")"):
        return None
    unit = "%" if "%" in around else (found["unit"] or "").lower()
    sign = "-" if "(" in around or "-" in around else ""
    power = UNITS.get(unit, 0) + int((found["exponent"] or "e0")[1:])
    readings = {}
    for decimal, pattern in DIGITS.items():
        if re.fullmatch(pattern, digits):
            whole, _, fraction = digits.partition(decimal)
            readings[decimal] = float(f"{sign}{SEPARATORS.sub('', whole)}.{fraction}0e{power}")
    suggests = next(iter(readings)) if len(readings) == 1 else ""
    if len(set(readings.values())) > 1 and (currency or unit == "%"):
        # Money is seldom written to three decimals, and a percentage is seldom in the thousands.
        separator, other = ".," if "." in digits else ",."
        suggests = separator if unit else other
    return Spelled(readings, currency, suggests) if readings else None


class Numbers:
    """The numbers among a file's stripped texts. `usual` is the decimal mark that the kind of file suggests."""

    def __init__(self, rows: Sequence[Sequence[str]], usual: str = "") -> None:
        texts = set(chain.from_iterable(rows))
        texts -= dotted_months(texts)
        plain = set(filter(PLAIN.fullmatch, texts))
        others = {text: number for text in texts - plain if (number := spelled(text))}
        if all(re.fullmatch(PERIOD, text) for text in others if text[-1] in "BMkK"):
            others = {text: number for text, number in others.items() if not re.fullmatch(PERIOD, text)}
        doubtful = {text for text, number in others.items() if number.is_ambiguous}
        decimal, self.assumed = ".", False
        if doubtful:
            # What starts a row may be an outline number, whose dot says nothing about the figures.
            leading = {next(filter(None, row), "") for row in rows} - doubtful
            votes = Counter[str]()
            for text in (plain | others.keys()) - leading:
                mark = others[text].suggests if text in others else "." * ("." in text)
                votes[mark] += 1 if re.fullmatch(SHORT, text) else CONVINCING
            decimal = voted(votes, usual)
            if not decimal:
                has_ungrouped = any(re.fullmatch(UNGROUPED, text) for text in plain)
                decimal, self.assumed = customary(votes, usual, doubtful, has_ungrouped), True
        self.values = dict(zip(plain, map(float, plain), strict=True))
        self.ambiguous = set() if decimal else doubtful
        self.example = min(doubtful, default="")
        self.currency_marks = frozenset(number.currency for number in others.values()) - {""}
        for text, (readings, _, _) in others.items():
            if text not in self.ambiguous:
                self.values[text] = readings[decimal] if decimal in readings else next(iter(readings.values()))

    @property
    def notes(self) -> tuple[str, ...]:
        if not self.assumed or self.ambiguous:
            return ()
        return (f"No figure shows the decimal mark, so {self.example} was read as {self.values[self.example]:g}.",)


def voted(votes: Counter[str], usual: str) -> str:
    (ahead, most), (_, fewest) = Counter({mark: votes[mark] for mark in ".,"}).most_common()
    return ahead if most >= (1 if ahead == usual else CONVINCING) and most > 4 * fewest else ""


def customary(votes: Counter[str], usual: str, doubtful: set[str], has_ungrouped: bool) -> str:
    """With no proof, the usual mark stands if nothing speaks against it, such as 12000 beside 12.000."""
    if votes["," if usual != "," else "."]:
        return ""
    if any((usual or ".") in text for text in doubtful):
        return (usual or ".") if has_ungrouped else ""
    return "" if usual == "," and has_ungrouped else usual or "."


def dotted_months(texts: set[str]) -> set[str]:
    """10.2027 and 2027.10 are months, not numbers, where the months before and after are written too."""
    months = {
        found[0]: 12 * int(found["year"] or found["year2"]) + int(found["month"] or found["month2"])
        for found in filter(None, map(MONTH.fullmatch, texts))
    }
    known = set(months.values())
    runs = ({month - step, month, month + step} for month in known for step in (1, 3))
    in_a_run = {month for run in runs if run <= known for month in run}
    return {text for text, month in months.items() if month in in_a_run}


def ambiguity(text: str) -> str:
    number = spelled(text)
    assert number
    small, large = sorted(number.readings.values(), key=abs)
    return f"{text} could be {small:g} or {large:g}, and the other figures do not settle it"
