"""The pieces that wordings are made of. A wording is a regular expression that must match a whole clause."""

import operator
import re
from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from tieout_agents.chain_reviewer.evidence import Evidence

MUST = r"(?:must|should|shall|needs? to|has to|have to)"
BE = rf"(?:(?:is|are|was|were|ha(?:s|ve) been|{MUST} be) )?"
STAYS = rf"(?:{BE}|(?:{MUST} )?(?:stays?|remains?) |(?:is|are) still )"
NOT = r"(?:(?:do|does|did|must|should|shall|may) not|(?:do|does|did|must|should)n't|never) "
NOT_BE = rf"(?:(?:is|are|was|were)(?: not|n't) |ha(?:s|ve)(?: not|n't) been |{NOT}be |not )"
THE = r"(?:the )?"
CHANGE = r"(?:the|this) (?:change|diff|patch|commit|PR|pull request|implementation)"
IT = rf"(?:{CHANGE} |it )?"
THERE_IS = rf"(?:there (?:is|are|were|{MUST} be) )?"
IN_CHANGE = rf"(?: (?:in|by) {CHANGE})?"

COMPARISONS: dict[str, Callable[[Decimal, Decimal], bool]] = {
    r"at least|no (?:less|fewer|lower|shorter) than|not (?:less than|below|under)|(?:greater|more) than or equal to"
    r"|at or above|a minimum of|>=|≥": operator.ge,
    r"at most|no (?:more|greater|higher|longer) than|not (?:more than|above|over)|less than or equal to"
    r"|at or below|a maximum of|does not exceed|(?:must|should) not exceed|<=|≤": operator.le,
    r"(?:more|greater|higher|longer) than|above|over|exceeds?|>": operator.gt,
    r"(?:less|fewer|lower|shorter) than|below|under|<": operator.lt,
    r"exactly|equals?|equal to|==?": operator.eq,
}
OR_SO = {r"or (?:more|higher|above|greater|longer)": operator.ge, r"or (?:less|fewer|lower|below)": operator.le}
SCALES = {"k": 10**3, "thousand": 10**3, "m": 10**6, "million": 10**6, "bn": 10**9, "billion": 10**9}
NUMBER = r"-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?"


def bound(unit: str = "") -> str:
    """Such as "at least 80%" or "18 months or more"."""
    return (
        rf"(?:(?P<comparison>{'|'.join(COMPARISONS)}) ?)?(?P<number>{NUMBER})"
        rf"(?:(?P<scale>k|m|bn| thousand| million| billion)\b)?(?P<plus>\+)?{unit}(?: (?P<or_so>{'|'.join(OR_SO)}))?"
    )


PERCENT = bound(r" ?(?:%|percent|per cent)")


class Undecided(Exception):
    """The words are not enough for code to decide. The message says what would be."""


class Bound(NamedTuple):
    compare: Callable[[Decimal, Decimal], bool]
    limit: Decimal

    @classmethod
    def of(cls, match: re.Match[str], bare: Callable[[Decimal, Decimal], bool] = operator.eq) -> Bound:
        """`bare` is what a number means with no comparison."""
        words, *others = [*filter(None, (match["comparison"], match["or_so"], match["plus"] and ">="))] or [""]
        if others:
            raise Undecided("It gives two comparisons for one number.")
        known = (compare for wording, compare in (COMPARISONS | OR_SO).items() if re.fullmatch(wording, words, re.I))
        scale = SCALES.get((match["scale"] or "").strip().lower(), 1)
        return cls(next(known, bare), Decimal(match["number"].replace(",", "")) * scale)

    def holds(self, value: float | Decimal) -> bool:
        return self.compare(Decimal(str(value)), self.limit)


class Check:
    def __init__(self, decide: Callable[[re.Match[str], Evidence], str], *wordings: str) -> None:
        self.decide, self.wordings = decide, wordings

    def match(self, clause: str) -> re.Match[str] | None:
        return next(filter(None, (re.fullmatch(wording, clause, re.IGNORECASE) for wording in self.wordings)), None)
