"""Which period a figure is for, and whether it is given as achieved or as planned."""

import re
from typing import Literal

from tieout_agents.claim_checker.language.dates import Dated, lacks_year, periods_in
from tieout_agents.claim_checker.language.sentence import Place
from tieout_agents.claim_checker.language.words import cue
from tieout_shared.periods import Period

Tense = Literal["achieved", "planned"]
REFERS_BACK = re.compile(
    r"\b(?:that(?: same)?|the same|the (following|next)) (?:year|quarter|month)|\ba (year) later", re.I
)
TODAY = re.compile(r"\b(today|now|currently)\b", re.IGNORECASE)
RANGE_MARKS = ("-", "–", "to", "and", "through")


def date_of(place: Place) -> Dated | None:
    """A sentence puts its dates either before their figures or after them."""
    text, figure, figures, dates = place.text, place.figure, place.figures, place.dates
    if len(dates) <= 1:
        # In "from 6 to 11 by 2028" the date belongs to the second figure alone.
        goals = [
            f for f in figures[place.number + 1 :][:1] if f.unit == figure.unit and text[: f.start].endswith(" to ")
        ]
        opens_a_range = dates and goals and dates[0].start > goals[0].start
        is_today = len(figures) > 1 and TODAY.search(place.clause)
        return dates[0] if dates and not is_today and not opens_a_range else None
    peers = [other for other in figures if other.unit == figure.unit]
    if len(peers) == len(dates):
        return dates[peers.index(figure)]
    before, after = [d for d in dates if d.end <= figure.start], [d for d in dates if d.start >= figure.end]
    adjoining = [
        d for d in after if d.start < place.end and not re.search(r"[,;]| and | to ", text[figure.end : d.start])
    ]
    dates_lead = dates[0].start < figures[0].start
    return (adjoining or (before[-1:] if dates_lead else after) or before[-1:] or after)[0]


def periods_of(place: Place, metric: str | None, earlier: Period | None) -> tuple[Period | None, Period | None]:
    """The start of a span if there is one, and the period. `earlier` is the last one named on the page."""
    text, dates = place.text, place.dates
    if earlier and (back := REFERS_BACK.search(place.clause if dates else text)):
        step = 12 if back[2] else earlier.length if back[1] else 0
        return None, earlier._replace(start=earlier.start + step)
    if len(ends := sorted({dated.period for dated in dates})) > 1:
        is_range = text[dates[0].end : dates[1].start].strip() in RANGE_MARKS
        one_each = len(place.figures) == len(dates) and not is_range
        if not one_each and (metric == "growth" or cue("cumulative", text) or (is_range and len(place.figures) == 1)):
            return ends[0], ends[-1]
    if dated := date_of(place):
        return None, in_its_year(dated, place, earlier)
    statement = place.statement
    titled = periods_in(statement.heading) or periods_in(statement.title) or periods_in(statement.subtitle)
    return None, titled[0].period if len(titled) == 1 and not TODAY.search(place.clause) else None


def in_its_year(dated: Dated, place: Place, earlier: Period | None) -> Period:
    """A bare "Q2" or "May" is in the year that its sentence, its chart or its page names, or else in the last named."""
    period, statement = dated.period, place.statement
    names_year = "y" in place.text[dated.start : dated.end].lower()
    is_quarter = period.relative and period.length == 3 and period.start < 12 and not names_year
    if not (is_quarter or lacks_year(period)):
        return period
    for words in (place.text, statement.heading, statement.title):
        years = {named.period for named in periods_in(words) if named.period.length == 12}
        if len(years) == 1 and (is_quarter or not min(years).relative):
            return period._replace(start=period.start + min(years).start, relative=min(years).relative)
    if earlier and not earlier.relative and not lacks_year(earlier):
        return period._replace(start=period.start + earlier.start // 12 * 12, relative=False)
    return period


def tense(place: Place) -> Tense | None:
    """The nearest cue decides: the date's own mark, then the clause, the sentence and the page's title."""
    dated, statement = date_of(place), place.statement
    if dated and dated.mark:
        return "achieved" if dated.mark == "a" else "planned"
    for words, is_own in ((place.clause, True), (place.text, False)):
        if cue("planned", words):
            return "planned"
        if cue("achieved", words):
            return "planned" if not is_own and dated and place.text[: dated.start].endswith(" by ") else "achieved"
    return "planned" if cue("planned", f"{statement.title} {statement.subtitle} {statement.heading}") else None
