"""Figures that are not about the company: markets, competitors, and small talk."""

import re

from tieout_agents.claim_checker.language.sentence import Place
from tieout_agents.claim_checker.language.words import cue, mentions_in

COMPARISON = re.compile(r"\b(versus|vs|against|than|compared|while)\b", re.IGNORECASE)
NAMED_SUBJECT = re.compile(
    r"\b(?!(?:We|It|This|That|They|Our|The|Company|Business|Management|Group|Team|Year|Month|Quarter|Plan|Model)\b)"
    r"([A-Z][a-z]+\w*) (?:alone |already |still )?(?:claims|reports|reported|clocked|has|had|raised|charges|makes|made"
    r"|serves|employs|did|does|posted|earns|booked|sold|sells|boasts|counts|spends?)\b|, ([A-Z][a-z]+\w*):"
)
NAMED_RIVAL = re.compile(r"\b(?:versus|vs\.?|against) ([A-Z][a-z]+\w*)(?:['’]s| at| with) $")
LONGEST_IMPERSONAL = 8
"""A longer sentence with no "we", date, tense or metric is about the world."""


def is_about_others(place: Place, metric: str | None, cover: str) -> bool:
    """`cover` is the first slide's text, which names the company."""
    text, title, figure = place.text, place.statement.title, place.figure
    lead = text[: figure.start]
    own = cue("own", lead)
    if others := [found for name in ("market", "competitor") if (found := cue(name, text))]:
        # In "our churn is 2%, against 5% for rivals", only the figure before the comparison is ours.
        is_theirs = any(found[0] in place.clause for found in others) or cue("competitor", lead)
        return not own or bool(is_theirs or COMPARISON.search(lead))
    if (subject := NAMED_SUBJECT.search(lead)) and not own and is_stranger(subject[1] or subject[2], place, cover):
        return True
    if (rival := NAMED_RIVAL.search(lead)) and is_stranger(rival[1], place, cover):
        return True
    is_market_page = cue("market", title) and not re.search("go.to.market", title, re.IGNORECASE)
    if is_market_page or cue("competitor", f"{title} {place.statement.heading}"):
        return not own
    if metric:
        return False
    is_personal = place.dates or any(cue(name, text) for name in ("own", "planned", "achieved"))
    is_impersonal = len(text.split()) > LONGEST_IMPERSONAL and not is_personal
    is_numbering = place.statement.tabular and figure.unit == "count" and figure.value < 10
    return is_impersonal or is_numbering or bool(cue("aside", title))


def is_stranger(name: str, place: Place, cover: str) -> bool:
    """A capitalised word that is not a metric, a date or the company's own name."""
    lead = place.text[: place.figure.start]
    is_vocabulary = any(m.start <= lead.index(name) < m.end for m in mentions_in(lead))
    is_date = any(name in place.text[d.start : d.end] for d in place.dates)
    return not (is_vocabulary or is_date or name.casefold() in cover.casefold())
