"""Puts together what a deck's statements claim."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tieout_agents.claim_checker.deck.statements import Statement
from tieout_agents.claim_checker.language.figures import Figure
from tieout_agents.claim_checker.language.naming import metric_of, signed, subject_of
from tieout_agents.claim_checker.language.others import is_about_others
from tieout_agents.claim_checker.language.sentence import places_in
from tieout_agents.claim_checker.language.timing import Tense, date_of, periods_of, tense
from tieout_agents.claim_checker.language.words import cue
from tieout_shared.periods import Period

RATES = {"per_month": 1, "per_quarter": 3, "per_year": 12}


class Reading(NamedTuple):
    statement: Statement
    figure: Figure
    clause: str
    metric: str | None
    wording: str
    """The deck's own words for the metric."""
    may_be_part: bool
    """As "licence revenue" may be of the revenue."""
    period: Period | None
    as_written: Period | None
    """Before the page gave it a year, which a model without dates cannot use."""
    since: Period | None
    """The start of a growth rate's span, or of a cumulative amount's."""
    subject: str
    """What grows."""
    per: int | None
    """The months in "a month", "a quarter" or "a year"."""
    stated_as: Tense | None


def readings_of(statements: Iterable[Statement], cover: str = "") -> Iterator[Reading]:
    last_named: dict[int, Period] = {}
    for statement in statements:
        named = None
        for place in places_in(statement):
            named = metric_of(place, named)
            metric = None if (named or "").startswith("other") else named
            if is_about_others(place, metric, cover):
                continue
            since, period = periods_of(place, metric, last_named.get(statement.page))
            if period:
                last_named[statement.page] = period
            mentions = (mention for mention in place.mentions if mention.metric == metric)
            mention = min(mentions, key=lambda mention: abs(mention.start - place.figure.start), default=None)
            yield Reading(
                statement=statement,
                figure=signed(place, metric),
                clause=place.clause,
                metric=metric,
                wording=place.text[mention.start : mention.end] if mention else "",
                may_be_part=bool(mention and cue("narrowing", "".join(place.text[: mention.start].split()[-1:]))),
                period=period,
                as_written=dated.period if period and (dated := date_of(place)) else None,
                since=since,
                subject=subject_of(place),
                per=next((months for name, months in RATES.items() if cue(name, place.clause)), None),
                stated_as=tense(place),
            )
