"""A figure in its sentence."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tieout_agents.claim_checker.deck.statements import Statement
from tieout_agents.claim_checker.language.dates import Dated, periods_meant
from tieout_agents.claim_checker.language.figures import Figure, declared_scale, figures_in
from tieout_agents.claim_checker.language.words import Mention, mentions_in, units_of

CLAUSE_END = re.compile(r"[,;:] | [—–-] |[()]| (?:and|with|while|on|but|at|from|versus|vs\.?|against) |(?<!\w)to ")


class Place(NamedTuple):
    statement: Statement
    figures: list[Figure]
    dates: list[Dated]
    mentions: list[Mention]
    number: int

    @property
    def text(self) -> str:
        return self.statement.text

    @property
    def figure(self) -> Figure:
        return self.figures[self.number]

    @property
    def start(self) -> int:
        """Where the figure before ends."""
        return self.figures[self.number - 1].end if self.number else 0

    @property
    def end(self) -> int:
        """Where the next figure starts."""
        return self.figures[self.number + 1].start if self.number + 1 < len(self.figures) else len(self.text)

    @property
    def clause(self) -> str:
        """The words that go with this figure, and not with its neighbours."""
        before, after = self.text[self.start : self.figure.start], self.text[self.figure.end : self.end]
        if self.start and (cut := CLAUSE_END.search(before)):
            before = before[cut.end() :]
        if self.end < len(self.text) and (cut := CLAUSE_END.search(after)):
            after = after[: cut.start()]
        return before + self.text[self.figure.start : self.figure.end] + after


def places_in(statement: Statement) -> Iterator[Place]:
    if figures := figures_in(statement.text):
        dates, mentions = periods_meant(statement.text), mentions_in(statement.text)
        figures = [with_declared_unit(figure, statement, mentions) for figure in figures]
        yield from (Place(statement, figures, dates, mentions, number) for number in range(len(figures)))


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
