"""Which metric a figure measures."""

import re

from tieout_agents.claim_checker.language.dates import without_dates
from tieout_agents.claim_checker.language.figures import Figure
from tieout_agents.claim_checker.language.sentence import CLAUSE_END, Place
from tieout_agents.claim_checker.language.words import cue, mentions_in, units_of

JOINING_WORDS = re.compile(
    r"[ +-]*(?:/\w+ )?(?:(?:in|of|an?|per|month|year|monthly|annual|average|projected|planned|forecast|total"
    r"|blended|positive|full-time|year-end) )*",
    re.IGNORECASE,
)
COUNTED_THING = re.compile(
    r" (?!(?:by|in|at|to|and|as|on|from|with|for|over|today|now|this|per|an?|the|during|while|strong|up|when|before"
    r"|after|then|next|last|of)\b)[a-z]",
    re.IGNORECASE,
)
GROWS = {"revenue", "mrr", "arr", "customers", "headcount", "gmv", "cash", "units"}
GROWS |= {"gross_profit", "ebitda", "net_income", "opex", "cogs", "total_costs", "burn"}


def suits(figure: Figure, metric: str, labelled: bool = False) -> bool:
    """A number with no currency can still be money, if it is large or follows its label."""
    units = units_of(metric)
    may_be_money = figure.unit == "count" and (labelled or figure.scaled or abs(figure.value) >= 100)
    return figure.unit in units or (may_be_money and "money" in units)


def metric_of(place: Place, previous: str | None) -> str | None:
    """The name right after the figure; else the last one since the figure before; else that figure's own."""
    text, figure, start = place.text, place.figure, place.start
    fitting = [m for m in place.mentions if suits(figure, m.metric, labelled=":" in text[m.end : figure.start])]
    # In "$2M of revenue, including $1M from Europe", the second figure is no measure of the whole.
    is_part = place.number and cue("part", place.clause)
    fitting = [m for m in fitting if not (is_part and m.metric == previous)]
    before = [m for m in fitting if m.end <= figure.start]
    after = [m for m in fitting if figure.end <= m.start < place.end]
    fresh = [
        m for m in before if not start or (m.start >= start and not JOINING_WORDS.fullmatch(text[start : m.start]))
    ]
    named = [m.metric for m in fresh if m.metric != "growth"]
    adjoining = [m.metric for m in after if JOINING_WORDS.fullmatch(without_dates(text[figure.end : m.start]))]
    if adjoining and not (adjoining[0] in ("arpa", "growth") and named):
        return adjoining[0]
    # "12 countries" is a count of something that we do not know, whatever else the sentence names.
    if figure.unit == "count" and COUNTED_THING.match(text, figure.end):
        return next((m.metric for m in after if len(text[figure.end : m.start].split()) <= 2), None)
    in_clause = [m.metric for m in after if not CLAUSE_END.search(text[figure.end : m.start])]
    same_unit = place.number and place.figures[place.number - 1].unit == figure.unit
    goals = [m.metric for m in fitting if m.start >= figure.end and " to " in text[figure.end : m.start]]
    choices = [
        *named[-1:],
        *(m.metric for m in fresh),
        *in_clause,
        *(["other"] if is_part else []),
        *([previous or "other"] if same_unit else []),
        *(m.metric for m in before[-1:]),
        *goals,
        *(["growth"] if figure.unit == "multiple" and any(m.metric in GROWS for m in place.mentions) else []),
    ]
    return choices[0] if choices else metric_in_title(place)


def metric_in_title(place: Place) -> str | None:
    """Only for a statement that is no more than a figure and a date."""
    statement = place.statement
    if place.mentions or len(re.findall(r"[a-z]{4,}", without_dates(place.text), re.I)) > statement.tabular:
        return None
    named = {m.metric for m in mentions_in(f"{statement.heading} {statement.title}") if suits(place.figure, m.metric)}
    return named.pop() if len(named) == 1 else None


def subject_of(place: Place) -> str:
    """What a growth rate is the growth of."""
    figure, subjects = place.figure, [m for m in place.mentions if m.metric in GROWS]
    adjoining = [
        m for m in subjects if m.start >= figure.end and not CLAUSE_END.search(place.text[figure.end : m.start])
    ]
    before = [m for m in subjects if m.end <= figure.start]
    titled = [m for m in mentions_in(place.statement.title) if m.metric in GROWS]
    return next((m.metric for m in (*adjoining, *before[-1:], *subjects, *titled)), "revenue")


def signed(place: Place, metric: str | None) -> Figure:
    """A loss of $2M is a profit of −$2M, and a fall of 5% is growth of −5%."""
    figure, clause = place.figure, place.clause
    if metric == "growth":
        negative = bool(cue("fall", clause))
    else:
        words = clause if cue("loss", clause) or cue("profit", clause) else place.text
        said = [(found.start(), name) for name in ("loss", "profit") if (found := cue(name, words))]
        # "Profit / (loss)" heads a row whose figures carry their own signs.
        both = len(said) == 2 and (place.statement.tabular or abs(said[0][0] - said[1][0]) < 14)
        is_result = metric in ("net_income", "ebitda", "operating_income", "pretax_income")
        negative = is_result and bool(said) and not both and min(said)[1] == "loss"
    return figure._replace(value=-figure.value, bound=-figure.bound) if negative and figure.value > 0 else figure
