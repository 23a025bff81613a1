"""From statements to claims: which metric and which period each figure is about."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from tieout_agents.claim_checker.dates import Dated, periods_in
from tieout_agents.claim_checker.deck.statements import Statement
from tieout_agents.claim_checker.figures import Figure, declared_scale, figures_in
from tieout_agents.claim_checker.words import Mention, cue, mentions_in, units_of
from tieout_shared.periods import Period

CLAUSE_END = re.compile(r"[,;:] | [—–-] |[()]| (?:and|with|while|on|but|at|from|versus|vs\.?|against) |(?<!\w)to ")
JOINING_WORDS = re.compile(
    r"[ +-]*(?:/\w+ )?(?:(?:in|of|an?|per|month|year|monthly|annual|average|projected|planned|forecast|total"
    r"|blended|positive|full-time|year-end) )*",
    re.I,
)
GROWS = (
    "revenue",
    "mrr",
    "arr",
    "customers",
    "gross_profit",
    "net_income",
    "headcount",
    "gmv",
    "opex",
    "cash",
    "ebitda",
)
LONGEST_IMPERSONAL = 8
"""A longer sentence with no "we", no date and no metric is about the world, not the company."""
RATES = {"per_month": 1, "per_quarter": 3, "per_year": 12}


class Reading(NamedTuple):
    statement: Statement
    figure: Figure
    clause: str
    metric: str | None
    period: Period | None = None
    since: Period | None = None
    """The start of a growth rate's span, or of a cumulative amount's."""
    subject: str = "revenue"
    """What grows."""
    per: int | None = None
    """The months in "a month", "a quarter" or "a year"."""
    stated_as: Literal["achieved", "planned"] | None = None


def readings_of(statement: Statement) -> Iterator[Reading]:
    text = statement.text
    figures, dates, mentions = figures_in(text), periods_in(text), mentions_in(text)
    previous: Reading | None = None
    for number, figure in enumerate(figures):
        start = figures[number - 1].end if number else 0
        end = figures[number + 1].start if number + 1 < len(figures) else len(text)
        figure = with_declared_unit(figure, statement, mentions)
        metric = metric_of(figure, text, mentions, start, end, previous) or metric_in_title(figure, statement, mentions)
        clause = clause_around(figure, text, start, end)
        if is_about_others(statement, figure, metric, clause):
            continue
        metric = None if (metric or "").startswith("other") else metric
        if metric in ("net_income", "ebitda", "operating_income") and figure.value > 0 and is_loss(clause, statement):
            figure = figure._replace(value=-figure.value, bound=-figure.bound)
        dated = date_of(number, figures, dates, text, clause) or next(iter(only(periods_in(statement.title))), None)
        period, since = dated.period if dated else None, None
        if len(dates) > 1 and (metric == "growth" or cue("cumulative", text) or is_span(dates, text)):
            since, period = span_of(dates, figure, text, metric, period)
        subjects = [m for m in mentions or mentions_in(statement.title) if m.metric in GROWS]
        previous = Reading(
            statement=statement,
            figure=figure,
            clause=clause if len(figures) > 1 else text,
            metric=metric,
            period=period,
            since=since,
            subject=subject_of(figure, subjects, text),
            per=next((months for name, months in RATES.items() if cue(name, clause)), None),
            stated_as=tense(clause, statement, dated),
        )
        yield previous


def only(dates: list[Dated]) -> list[Dated]:
    return dates if len(dates) == 1 else []


def with_declared_unit(figure: Figure, statement: Statement, mentions: list[Mention]) -> Figure:
    """In a table or chart, the heading says what a bare number is in."""
    if not statement.tabular or figure.scaled or figure.unit not in ("count", "money"):
        return figure
    label, units = statement.text[: figure.start], {unit for m in mentions for unit in units_of(m.metric)}
    scale = declared_scale(label)
    if "%" in label:
        figure, scale = figure._replace(unit="percent"), 0.01
    elif "months" in units and "month" in label.lower():
        return figure._replace(unit="months")
    elif "count" not in units and scale == 1:
        scale = max(declared_scale(statement.heading), declared_scale(statement.title))
    return figure._replace(value=figure.value * scale, precision=figure.precision * scale)


def suits(figure: Figure, metric: str) -> bool:
    units = units_of(metric)
    bare_money = figure.unit == "count" and "money" in units and (figure.scaled or abs(figure.value) >= 100)
    return figure.unit in units or bare_money


def metric_of(
    figure: Figure, text: str, mentions: list[Mention], start: int, end: int, previous: Reading | None
) -> str | None:
    """The name right after the figure; else the last one since the figure before; else that figure's own."""
    fitting = [
        mention
        for mention in mentions
        if suits(figure, mention.metric)
        or (":" in text[mention.end : figure.start] and figure.unit == "count" and "money" in units_of(mention.metric))
    ]
    after = [m for m in fitting if figure.end <= m.start < end]
    before = [m for m in fitting if m.end <= figure.start]
    adjoining = [m for m in after if JOINING_WORDS.fullmatch(without_dates(text[figure.end : m.start]))]
    fresh = [
        m for m in before if (m.start >= start and not JOINING_WORDS.fullmatch(text[start : m.start])) or not start
    ]
    if adjoining and not (adjoining[0].metric in ("arpa", "growth") and fresh and fresh[-1].metric != "growth"):
        return adjoining[0].metric
    # "12 countries" is a count of something that we do not know, whatever else the sentence names.
    if figure.unit == "count" and re.match(
        r" (?!(?:by|in|at|to|and|as|on|from|with|for|over|today|now|this|per|an?|the|during|while)\b)[a-z]",
        text[figure.end :],
        re.I,
    ):
        return next((m.metric for m in after if len(text[figure.end : m.start].split()) <= 2), None)
    if fresh:
        specific = [m for m in fresh if m.metric != "growth"] or fresh
        return specific[-1].metric
    in_clause = [m for m in after if not CLAUSE_END.search(text[figure.end : m.start])]
    if in_clause:
        return in_clause[0].metric
    if previous and previous.figure.unit == figure.unit:
        return previous.metric or "other"
    following = [m for m in fitting if m.start >= figure.end and re.search(r"\bto\b", text[figure.end : m.start])]
    growing = figure.unit == "multiple" and any(m.metric in GROWS for m in mentions)
    return next((m.metric for m in (*before[-1:], *following[:1])), "growth" if growing else None)


def without_dates(text: str) -> str:
    for _, start, end, _ in reversed(periods_in(text)):
        text = text[:start] + text[end:].lstrip()
    return text


def metric_in_title(figure: Figure, statement: Statement, mentions: list[Mention]) -> str | None:
    """Only for a statement that is no more than a figure and a date."""
    if mentions or len(re.findall(r"[a-z]{4,}", without_dates(statement.text), re.I)) > statement.tabular:
        return None
    named = {m.metric for m in mentions_in(f"{statement.heading} {statement.title}") if suits(figure, m.metric)}
    return named.pop() if len(named) == 1 else None


def is_about_others(statement: Statement, figure: Figure, metric: str | None, clause: str) -> bool:
    """Market sizes, competitors, and small talk such as the founders' years of experience."""
    text, title = statement.text, statement.title
    others = [found for name in ("market", "competitor") if (found := cue(name, text))]
    own = cue("own", text[: figure.start])
    if others:
        # In "our churn is 2%, against 5% for rivals", only the figure before the comparison is ours.
        compared = re.search(r"\b(versus|vs|against|than|compared|while)\b", text[: figure.start], re.I)
        return not own or bool(compared) or any(found[0] in clause for found in others)
    if cue("competitor", title) or (cue("market", title) and not re.search("go.to.market", title, re.I)):
        return not own
    unknown = (metric or "other").startswith("other")
    if unknown and len(text.split()) > LONGEST_IMPERSONAL and not cue("own", text) and not periods_in(text):
        return True
    return unknown and bool(cue("aside", title) or (statement.tabular and figure.unit == "count" and figure.value < 10))


def clause_around(figure: Figure, text: str, start: int, end: int) -> str:
    """The words that go with this figure, and not with its neighbours."""
    before = text[start : figure.start]
    if start and (cut := CLAUSE_END.search(before)):
        before = before[cut.end() :]
    after = text[figure.end : end]
    if end < len(text) and (cut := CLAUSE_END.search(after)):
        after = after[: cut.start()]
    return before + text[figure.start : figure.end] + after


def is_loss(clause: str, statement: Statement) -> bool:
    # "Profit / (loss)" heads a row whose figures carry their own signs.
    words = clause if cue("loss", clause) or re.search("profit|income", clause, re.I) else statement.text
    return bool(cue("loss", words)) and not re.search("profit|income", words, re.I)


def date_of(number: int, figures: list[Figure], dates: list[Dated], text: str, clause: str) -> Dated | None:
    """A sentence puts its dates either before their figures or after them."""
    figure = figures[number]
    if len(dates) <= 1:
        is_today = len(figures) > 1 and re.search(r"\b(today|now|currently)\b", clause, re.I)
        # In "from 6 to 11 by 2028" the date belongs to the second figure alone.
        goals = [f for f in figures[number + 1 :][:1] if f.unit == figure.unit and text[: f.start].endswith(" to ")]
        opens_a_range = dates and goals and dates[0].start > goals[0].start
        return dates[0] if dates and not is_today and not opens_a_range else None
    peers = [other for other in figures if other.unit == figure.unit]
    if len(peers) == len(dates) and figure._replace(value=0) in [peer._replace(value=0) for peer in peers]:
        return dates[[peer.start for peer in peers].index(figure.start)]
    before, after = [d for d in dates if d.end <= figure.start], [d for d in dates if d.start >= figure.end]
    end = figures[number + 1].start if number + 1 < len(figures) else len(text)
    adjoining = [d for d in after if d.start < end and not re.search(r"[,;]| and | to ", text[figure.end : d.start])]
    dates_lead = dates[0].start < figures[0].start
    return (adjoining or (before[-1:] if dates_lead else after) or before[-1:] or after)[0]


def is_span(dates: list[Dated], text: str) -> bool:
    """Two dates written as one range, such as 2027–2029."""
    return (
        len(dates) == 2
        and len(figures_in(text)) == 1
        and text[dates[0].end : dates[1].start].strip() in ("-", "–", "to", "and", "through")
    )


def span_of(
    dates: list[Dated], figure: Figure, text: str, metric: str | None, period: Period | None
) -> tuple[Period | None, Period | None]:
    ends = sorted({dated.period for dated in dates})
    rates = [other for other in figures_in(text) if other.unit == figure.unit]
    if metric == "growth" and len(rates) == len(dates):
        return None, period
    return (ends[0], ends[-1]) if len(ends) > 1 else (None, period)


def subject_of(figure: Figure, subjects: list[Mention], text: str) -> str:
    adjoining = [m for m in subjects if m.start >= figure.end and not CLAUSE_END.search(text[figure.end : m.start])]
    before = [m for m in subjects if m.end <= figure.start]
    return next((m.metric for m in (*adjoining, *before[-1:], *subjects)), "revenue")


def tense(clause: str, statement: Statement, dated: Dated | None) -> Literal["achieved", "planned"] | None:
    """The nearest cue decides: the date's own mark, then the clause, the sentence and the page's title."""
    if dated and dated.mark:
        return "achieved" if dated.mark == "a" else "planned"
    for words in (clause, statement.text):
        if cue("planned", words):
            return "planned"
        if cue("achieved", words):
            ahead = dated and statement.text[: dated.start].endswith(" by ") and words is not clause
            return "planned" if ahead else "achieved"
    return "planned" if cue("planned", f"{statement.title} {statement.heading}") else None
