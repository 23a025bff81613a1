"""The figures in a sentence, each with its unit and the precision at which it is written."""

import re
from functools import cache
from typing import Literal, NamedTuple

from tieout_agents.claim_checker.language.dates import MONTHS, periods_in
from tieout_agents.claim_checker.language.words import cue, table, whole_words
from tieout_shared.vocabulary.units import amount_marks, currency_codes

Unit = Literal["money", "percent", "multiple", "months", "count"]

NOT_A_FIGURE = re.compile(
    r"\b(?:page|slide|section|step|phase|no\.|version|v|iso|soc|top)[ ]?\d[\d.]*(?![\d.,]*[%kmb])(?: (?:of|/) \d+)?"
    r"|#\d+|24/7|(?<![\d.,])(?<!\d[ '’])000s?\b"
    rf"|\b(?:{MONTHS})[a-z]* [0-3]?\d\b(?![.,]\d|%)"
    r"|\d+ ?/ ?\d+(?:/\d+)?|\S+@\S+|https?://\S+|\+\d[\d ()-]{8,}"
    r"|^\d\d?[.)] |\b\d+[- ](?:year|day|week|hour|minute|mile)s?\b",
    re.IGNORECASE,
)
NEAR, ROUNDED, BOUNDED = 0.02, 0.10, 0.5


class Figure(NamedTuple):
    value: float
    unit: Unit
    precision: float
    currency: str | None
    bound: int
    """1 for "over", −1 for "under"."""
    scaled: bool
    start: int
    end: int

    def agrees_with(self, found: float) -> bool:
        gap = abs(found - self.value)
        rounds = gap <= self.precision / 2 * (1 + 1e-9) and gap <= ROUNDED * abs(found)
        within_bound = self.bound * (found - self.value) > 0 and gap <= BOUNDED * abs(self.value)
        return gap <= NEAR * abs(self.value) or rounds or within_bound


def currency() -> str:
    """A deck writes a code in any case, but "Try 3 products" is no amount of lira."""
    return rf"(?!(?-i:[Tt]ry))(?:{'|'.join(map(re.escape, amount_marks()))})"


@cache
def codes_by_mark() -> dict[str, str]:
    return {mark.lower(): code for mark, code in currency_codes().items()}


@cache
def figure_pattern() -> re.Pattern[str]:
    scales = "|".join(wording for wordings in table("scales").values() for wording in wordings)
    return re.compile(
        rf"(?<![\w.,])(?P<open>\((?=\S*\d\S*\)))?(?P<minus>(?<![\d%kmb] )[-−–](?=\S))?"
        rf"(?:(?P<currency>{currency()}) ?)?(?P<sign>[-−])?"
        r"(?P<digits>\d{1,3}(?:(?:,\d\d)*,\d{3})+(?:\.\d+)?|\d+(?:[.,]\d+)?)"
        rf"(?: ?(?P<scale>{scales})(?![a-z]))?(?P<plus>\+)?"
        r"(?: ?(?P<percent>%|percent|per cent)| ?(?P<multiple>[x×](?![a-z])|:1\b|-fold|times)"
        r"|[ -]?(?P<months>months?\b|mos?\b)"
        rf"| ?(?P<after>{currency()})(?<!\.)(?![\w]| ?\d)|(?![\w]))(?P<more>\+)?(?(open)\))",
        re.IGNORECASE,
    )


def figures_in(text: str) -> list[Figure]:
    """Dates, page numbers and the like are not figures."""
    plain = NOT_A_FIGURE.sub(lambda hit: " " * len(hit[0]), text)
    for _, start, end, _ in periods_in(text):
        plain = plain[:start] + " " * (end - start) + plain[end:]
    return [figure_of(hit, text) for hit in figure_pattern().finditer(plain)]


def figure_of(hit: re.Match[str], text: str) -> Figure:
    digits = re.sub(r",(?=\d\d?$)", ".", hit["digits"]).replace(",", "")
    symbol = (hit["currency"] or hit["after"] or "").lower().rstrip(".")
    marked: list[Unit] = ["percent", "multiple", "months"]
    unit: Unit = next((name for name in marked if hit[name]), "money" if symbol else "count")
    scale = 0.01 if unit == "percent" else scale_in(hit["scale"] or "")
    whole, _, decimals = digits.partition(".")
    zeros = len(whole) - len(whole.rstrip("0")) if len(whole) > 2 and unit in ("money", "count") else 0
    lead = text[max(hit.start() - 12, 0) : hit.start()].rstrip()
    # Brackets mean a negative only around a figure that stands alone, as in a table.
    negative = (
        hit["minus"] or hit["sign"] or (hit["open"] and not lead[-1:].isalnum() and not text[hit.end() :].strip())
    )
    return Figure(
        value=float(digits) * scale * (-1 if negative else 1),
        unit=unit,
        precision=scale * 10.0 ** (-len(decimals) or zeros),
        currency=codes_by_mark().get(symbol),
        bound=1 if hit["plus"] or hit["more"] else bound_after(lead),
        scaled=bool(hit["scale"]),
        start=hit.start(),
        end=hit.end(),
    )


def bound_after(lead: str) -> int:
    for side, mark, words in ((1, ">", "at_least"), (-1, "<", "at_most")):
        if lead.endswith(mark) or ((found := cue(words, lead)) and found.end() == len(lead)):
            return side
    return 0


def scale_in(words: str) -> float:
    return next((float(scale) for scale, names in table("scales").items() if whole_words(*names).search(words)), 1.0)


@cache
def declaration() -> re.Pattern[str]:
    return re.compile(rf"\(([^)]*)\)|(?!\B[a-z])(?:{currency()}|in)[ ,'’]*(?=([a-z]+|000s?)\b)", re.IGNORECASE)


def declared_scale(heading: str) -> float:
    """The scale of a table or chart: "($K)", "USD millions", "in thousands"."""
    return scale_in(" ".join(word for words in declaration().findall(heading) for word in words))
