"""Whose a document is and what period it covers, read from its text, and so how likely it is to hold the answer."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from tieout_shared.documents import Document
from tieout_shared.evidence.companies import company_named, stands_for
from tieout_shared.evidence.dates import days_in, quarters_in, years_in
from tieout_shared.evidence.question import Question, names_in

Form = Literal["annual", "quarterly", "event", "other"]

FORMS: dict[Form, str] = {
    "annual": r"form (?:10-k|20-f|40-f)|annual report",
    "quarterly": r"form 10-q|quarterly report|interim report",
    "event": r"form [68]-k",
    "other": "",
}
REGISTRANT = re.compile(r"([^\n_]{2,80})[\s_]*\(exact name of", re.IGNORECASE)
LISTED = re.compile(
    r"((?:(?:[A-Z][\w.’'-]*|&),? ){1,5})\([“\"]?(?:NYSE|NASDAQ|Nasdaq|LSE|TSX|ASX)[^:)]{0,12}: ?([A-Z]+)"
)
COVER_SIZE, TITLE_SIZE, SAMPLE_SIZE = 4000, 700, 200_000

OTHER_COMPANY, UNKNOWN_COMPANY = 0.1, 0.6
YEARS_LATER = {0: 1.0, 1: 0.75, 2: 0.6, -1: 0.7}
"""By how much later the document is than the year asked: reports repeat two years, and give guidance for the next."""
OTHER_YEAR, OTHER_FORM, OTHER_DATE = 0.45, 0.8, 0.7


@dataclass(frozen=True)
class Profile:
    company: str | None
    names: tuple[str, ...]
    """What the company may be called: its name and ticker, and the first words of the title and of the file's name."""
    form: Form
    year: int | None
    quarters: frozenset[int]
    days: frozenset[tuple[str, int]]


def main_year(text: str) -> int | None:
    """The latest of the years that the text keeps returning to."""
    counts = Counter(re.findall(r"20\d\d\b", text))
    return max((int(year) for year, count in counts.items() if count >= 0.6 * max(counts.values())), default=None)


def profile_of(document: Document) -> Profile:
    text = "\n".join(page.text for page in document.pages)
    cover, title = text[:COVER_SIZE], text[:TITLE_SIZE]
    registrant, listed = REGISTRANT.search(cover), LISTED.search(text[: 3 * COVER_SIZE])
    stated = [registrant and registrant[1], listed and listed[1], *map(company_named, title.splitlines())]
    company = next((name.strip() for name in stated if name), None)
    openings = [document.name, "" if company else title[:60]]
    form = next(form for form, cue in FORMS.items() if re.search(cue, title, re.IGNORECASE))
    year = max(years_in(title), default=None) if form == "event" else main_year(text[:SAMPLE_SIZE])
    names = tuple(filter(None, [company, listed and listed[2], *openings]))
    return Profile(company, names, form, year, quarters_in(title), days_in(title))


def named(question: Question, profiles: Sequence[Profile]) -> list[bool]:
    """Whether the question names each document's company. `Acme Water` does not also name Acme Express."""
    shorts = names_in(question.text)
    hits = [{short for short in shorts if any(stands_for(short, name) for name in p.names)} for p in profiles]
    every = set().union(*hits)
    whole = {short for short in every if not any(other.startswith(f"{short} ") for other in every)}
    return [bool(whole & hit) for hit in hits]


def weights(question: Question, profiles: Sequence[Profile]) -> list[float]:
    """For each document, from 0 to 1. The likeliest has 1."""
    is_named, quarters = named(question, profiles), quarters_in(question.text)
    company_is_named = any(named(question, [replace(profile, names=(profile.company or "",)) for profile in profiles]))

    def weight(profile: Profile, its_company: bool) -> float:
        # A word that only a title or a file's name shares is too little to rule the other documents out.
        value = 1.0 if its_company else OTHER_COMPANY if profile.company and company_is_named else UNKNOWN_COMPANY
        if question.days:
            value *= 1 if question.days & profile.days else OTHER_DATE
        elif quarters:
            value *= 1 if profile.form == "quarterly" or quarters & profile.quarters else OTHER_FORM**2
        elif question.years:
            value *= OTHER_FORM if profile.form in ("quarterly", "event") else 1
        if question.years and profile.year:
            value *= YEARS_LATER.get(profile.year - max(question.years), OTHER_YEAR)
        return value

    values = list(map(weight, profiles, is_named, strict=True))
    return [value / max(values) for value in values]
