"""The periods that a sentence names."""

import re
from typing import NamedTuple

from tieout_shared.periods import LENGTHS, Period
from tieout_shared.vocabulary.units import SIGNS

MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
MONTH = rf"(?P<month>{MONTHS})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?"
ORDINALS = ("first", "second", "third", "fourth", "fifth")
CARDINALS = ("one", "two", "three", "four", "five")
YEAR = r"(?:(?:fy|cy) ?)?['’]?(?P<year>(?:19|20)\d\d|\d\d)(?P<mark>[aefp])?"
MILESTONE = r"(?:in the black|of (?:profit|positive)|above|over|to (?:break|turn|pass|cross))"
"""“Our first month in the black” is not month 1."""
FORMS = [
    re.compile(rf"(?<![\w{SIGNS}.,]){form}(?![\w%]|[.,]\d)", re.IGNORECASE)
    for form in (
        rf"(?:\d\d? )?{MONTH}(?: \d\d?,)?(?: of)?(?!(?<=\w{{4}}) \d\d\b)[ -]?{YEAR}",
        rf"{MONTH}(?=(?: and | to | through |[-–])[a-z]+ (?P<year>20\d\d))",
        rf"(?P<nth_part>{'|'.join(ORDINALS)})[ -](?P<part>q|h)(?:uarter|alf)(?: of)?(?: fiscal)? {YEAR}",
        r"(?P<year>20\d\d)-(?P<number>0[1-9]|1[0-2])(?:-\d\d)?",
        r"(?P<part>q[1-4]|h[12])(?: of)?,? y(?:ear)? ?(?P<nth>\d)",
        rf"(?P<part>q[1-4]|h[12])(?: of)?[ -]?{YEAR}",
        r"(?P<year>20\d\d)[ -]?(?P<part>q[1-4]|h[12])",
        r"(?:fy|cy|fiscal(?: year)?) ?['’]?(?P<year>20\d\d|\d\d)(?P<mark>[aefp])?",
        r"(?P<year>20[0-4]\d|199\d)(?P<mark>[aefp])?(?!\+| (?:paying |active )?(?:customers|users|employees))",
        r"(?P<unit>m|y|q)(?:onth|ear|r|uarter)?[ -]?(?P<nth>[1-9]\d?)",
        rf"(?P<unit>m|y)(?:onth|ear)[ -](?P<nth>{'|'.join(CARDINALS)})",
        rf"(?P<nth>{'|'.join(ORDINALS)})[ -] ?(?:full )?(?P<unit>[myq])(?:onth|ear|uarter)"
        rf"(?!,? \(?20\d\d| {MILESTONE})",
    )
]
GLOSS = re.compile(r" ?\([^()$€£%]{1,24}\)")
BARE_MONTH = re.compile(rf"\b(?=[A-Z])(?!May [a-z]+ [a-z])(?i:{MONTH})(?!\w)")
"""A month with no year is read as that month of year 0."""


class Dated(NamedTuple):
    period: Period
    start: int
    end: int
    mark: str
    """The a of 2026A, or the e of 2027E."""


def periods_in(text: str) -> list[Dated]:
    found: list[Dated] = []
    for form in (*FORMS, BARE_MONTH):
        for hit in form.finditer(text):
            if all(hit.end() <= other.start or other.end <= hit.start() for other in found):
                parts = {name: value.lower() for name, value in hit.groupdict().items() if value}
                found.append(Dated(period_of(parts), *hit.span(), parts.get("mark", "")))
    return sorted(found, key=lambda dated: dated.start)


def periods_meant(text: str) -> list[Dated]:
    """Brackets of dates alone, straight after a period, only spell it out: "Year 3 (M25–M36)"."""
    dates = periods_in(text)
    brackets = filter(None, (GLOSS.match(text, dated.end) for dated in dates))
    glosses = [range(*hit.span()) for hit in brackets if re.findall(r"\w+", without_dates(hit[0])) in ([], ["to"])]
    return [dated for dated in dates if not any(dated.start in gloss for gloss in glosses)]


def without_dates(text: str) -> str:
    for _, start, end, _ in reversed(periods_in(text)):
        text = text[:start] + text[end:].lstrip()
    return text


def lacks_year(period: Period) -> bool:
    return not period.relative and period.start < 12


def name_of(period: Period) -> str:
    return MONTHS.split("|")[period.start].capitalize() if lacks_year(period) else str(period)


def period_of(parts: dict[str, str]) -> Period:
    if nth := parts.get("nth"):
        count = int(nth) if nth.isdigit() else (ORDINALS + CARDINALS).index(nth) % len(ORDINALS) + 1
        length = LENGTHS[parts.get("unit", "y").upper()]
        whole = Period((count - 1) * length, length, relative=True)
    else:
        year = parts.get("year", "0")
        whole = Period(12 * (int(year) + 2000 * (len(year) == 2)), 12)
    if part := parts.get("part"):
        length = LENGTHS[part[0].upper()]
        before = int(part[1]) - 1 if part[1:] else ORDINALS.index(parts["nth_part"])
        return Period(whole.start + before * length, length, whole.relative)
    if "month" in parts or "number" in parts:
        month = MONTHS.split("|").index(parts["month"]) if "month" in parts else int(parts["number"]) - 1
        return Period(whole.start + month, 1)
    return whole
