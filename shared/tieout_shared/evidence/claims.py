"""Whether a line states a claim: its very figures, said of its subject and year, as a fact."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tieout_shared.evidence.dates import YEAR, years_in
from tieout_shared.evidence.figures import Figure, figures_in
from tieout_shared.evidence.passage import Line
from tieout_shared.evidence.question import Question
from tieout_shared.evidence.subject import held_in, share
from tieout_shared.evidence.words import terms

NOT_OUR_FACT = re.compile(
    r"\b(?:target\w*|goals?|aims?|hopes?|plans? to|expect\w*|forecast\w*|projected|budget\w*|would|could|will|if|not"
    r"|never|competitors?|peers?|industry average|benchmark)\b",
    re.IGNORECASE,
)
SUBJECT_NEEDED = 0.4
MOST_FIGURES = 40


class Statement(NamedTuple):
    figure: Figure
    about: str
    """The words that go with it."""
    lead: str
    """The words that come before it, where a hedge would stand."""
    years: frozenset[int]


def row_statements(row: Line, figures: list[Figure]) -> Iterator[Statement]:
    header = next((heading for heading in reversed(row.table.heading.splitlines()) if years_in(heading)), "")
    columns = [years_in(found[0]) for found in YEAR.finditer(header)]
    if len(columns) != len(figures):
        columns = [frozenset()] * len(figures)
    for figure, years in zip(figures, columns, strict=True):
        for value in (figure, figure.times(row.table.scale)):
            yield Statement(value, row.label if row.name else row.table.heading, row.label, years)


def prose_statements(text: str, figures: list[Figure]) -> Iterator[Statement]:
    """A figure's words reach as far as the figures of its kind on either side."""
    for figure in figures:
        rivals = [other for other in figures if other.unit == figure.unit]
        start = max((other.end for other in rivals if other.end <= figure.start), default=0)
        end = min((other.start for other in rivals if other.start >= figure.end), default=len(text))
        # What follows a figure is often the next one's introduction, and what precedes it the last one's noun.
        before, after = text[start : figure.start], text[figure.end : end]
        before = re.split(r"[,;]| and ", before)[-1] if start and terms(re.split(r"[,;]| and ", before)[0]) else before
        after = re.split(r"[,;]| and ", after)[0] if end < len(text) else after
        yield Statement(figure, f"{before} {after}", text[: figure.start], years_in(after))


def hedge_in(question: Question, text: str) -> str | None:
    hedges = (hedge for hedge in NOT_OUR_FACT.findall(text) if hedge.lower() not in question.text.lower())
    return next((f'it says "{hedge}", so it does not state that as a fact' for hedge in hedges), None)


def unproven(question: Question, line: Line) -> str | None:
    figures = figures_in(line.text)[:MOST_FIGURES]
    stated = list(row_statements(line, figures) if line.kind == "row" else prose_statements(line.text, figures))
    for claimed in question.claimed:
        same = [statement for statement in stated if claimed.rounds(statement.figure)]
        if not same:
            return f"it does not state {claimed.text}"
        same = [s for s in same if not (s.years and question.years) or s.years & question.years]
        if not same:
            return f"it states {claimed.text} for another year"
        needed = SUBJECT_NEEDED / len(question.claimed)
        same = [s for s in same if share(question, held_in(question, terms(s.about))) >= needed]
        if not same:
            return f"it states {claimed.text} of something else"
        if hedge := hedge_in(question, same[0].lead):
            return hedge
    return None if question.claimed else hedge_in(question, line.text)
