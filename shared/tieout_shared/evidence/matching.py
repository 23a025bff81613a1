"""How far one passage supplies what a question needs."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from tieout_shared.evidence.faults import fault_in, wrong_company, wrong_scope
from tieout_shared.evidence.lexicon import Entry
from tieout_shared.evidence.passage import HOLDS, SAME, Line, Passage, fit, read_passage
from tieout_shared.evidence.periods import wrong_period
from tieout_shared.evidence.question import Concept, Question, asked_of
from tieout_shared.evidence.subject import Held, held_in, same_wording, share, union
from tieout_shared.evidence.words import HYPOTHETICAL, span_of
from tieout_shared.vocabulary import meanings

IN_LINE, UNDER_HEADINGS, NEARBY, SAME_WORDING = 0.05, 0.4, 0.3, 0.25
"""Earned for holding the whole subject: in a line, with its headings, with its neighbours, and word for word."""
NAMED_ROW = 0.15
"""Earned by a row whose whole label is in the question."""
ABSENT_WORD = 0.1
"""Lost for each of up to two words of the subject that are nowhere near."""
WEAKER = 0.8
"""Scales prose for each weakness: no table for a figure, no year, a passing mention, a title, a supposition."""
FAULT = 0.3
NEIGHBOURS, MENTIONS = 2, 3


class Candidate(NamedTuple):
    score: float
    line: Line | None
    fault: str | None
    """Why it cannot be the answer, however much of the subject it holds."""

    @property
    def merit(self) -> float:
        return self.score - FAULT * bool(self.fault)


@dataclass(frozen=True, eq=False)
class Match:
    passage: Passage
    best: Candidate
    absent: tuple[Concept, ...]
    items: dict[Entry, Line]
    """The rows that give the question's line items, for its company and period."""


def score(question: Question, own: Held, headed: Held, nearby: Held, wording: float | None) -> float:
    under_headings, near = share(question, union(own, headed)), share(question, union(own, headed, nearby))
    earned = IN_LINE * share(question, own) + UNDER_HEADINGS * under_headings + NEARBY * near
    earned += SAME_WORDING * (under_headings if wording is None else wording)
    return earned - ABSENT_WORD * min(2, question.weight * (1 - near))


def row_candidates(question: Question, passage: Passage, held: dict[Line, Held], whole: Held) -> Iterator[Candidate]:
    """A table answers as a whole: the rows that the question names count together."""
    asked = set(question.terms)
    for table, lines in groupby(passage.lines, key=lambda line: line.table):
        rows = [line for line in lines if line.kind == "row"]
        named = {row for row in rows if row.name and asked.issuperset(row.name)}
        headed = union(held_in(question, table.terms), *(held[row] for row in named))
        wording = same_wording(question, table.terms + tuple(t for row in rows for t in (*row.section, *row.terms)))
        for row in rows:
            if held[row] or (headed and row is rows[-1] and len(rows) > 1):
                earned = score(question, held[row], union(headed, held_in(question, row.section)), whole, wording)
                yield Candidate(earned + NAMED_ROW * (row in named), row, fault_in(question, passage, row, [row]))


def prose_candidates(question: Question, passage: Passage, held: dict[Line, Held]) -> Iterator[Candidate]:
    mentions = sum(share(question, found) >= 0.5 for found in held.values())
    in_passing = question.answer == "description" and mentions < MENTIONS and len(passage.lines) > 3 * MENTIONS
    for index, line in enumerate(passage.lines):
        if held[line] and line.kind != "row":
            around = passage.lines[max(0, index - NEIGHBOURS) : index + NEIGHBOURS + 1]
            near = [other for other in around if other.kind != "row"]
            headed = held_in(question, line.section + line.table.terms)
            nearby = union(*(held[other] for other in near))
            earned = score(question, held[line], headed, nearby, same_wording(question, line.terms))
            lacks_year = bool(question.years) and not line.years and question.answer != "description"
            is_title = line.kind == "heading" and not line.has_figure and len(passage.lines) > index + 1
            supposes = bool(HYPOTHETICAL.search(line.text)) and not HYPOTHETICAL.search(question.text)
            earned *= WEAKER ** ((question.answer == "figure") + lacks_year + in_passing + is_title + supposes)
            yield Candidate(earned, line, fault_in(question, passage, line, near))


def fitting_rows(question: Question, passage: Passage, item: Entry) -> dict[Line, float]:
    # A cash flow statement lists changes in balances under the balances' own names.
    if (item.statement, passage.statement) == ("balance", "cash_flow"):
        return {}
    at_home = passage.statement and passage.statement in (item.statement, *question.statements)
    rows = {row: fitness for row in passage.rows if (fitness := fit(row, item)) >= (HOLDS if at_home else SAME)}
    if at_home and not rows:
        # Management accounts name their lines as models do, and some statements give a line only as a heading.
        rows = {row: SAME for row in passage.rows if item.key in meanings("series", row.label)}
        return rows or {
            row: HOLDS for row in passage.rows if any(span_of(p, row.section[: len(p)]) for p in item.printed)
        }
    return rows


def item_rows(question: Question, passage: Passage) -> Iterator[tuple[Entry, Candidate]]:
    for item in question.items:
        rows = [
            Candidate(fitness, row, wrong_scope(question, row) or wrong_period(question, passage, row, [row]))
            for row, fitness in fitting_rows(question, passage, item).items()
        ]
        if rows:
            yield item, max(rows, key=lambda row: (not row.fault, row.score))


@lru_cache(maxsize=256)
def match(question: Question, text: str, company: str | None = None) -> Match:
    passage = read_passage(text)
    question = asked_of(question, company or passage.company)
    held, whole = {line: held_in(question, line.terms) for line in passage.lines}, held_in(question, passage.terms)
    candidates = [*row_candidates(question, passage, held, whole), *prose_candidates(question, passage, held)]
    best = max(candidates, key=lambda candidate: candidate.merit, default=Candidate(0, None, None))
    absent = tuple(concept for concept in question.subject if whole.get(concept) != 1)
    rows = dict(item_rows(question, passage))
    if question.is_about_items and rows and all(row.fault for row in rows.values()):
        best = next(iter(rows.values()))
    if fault := wrong_company(question, passage, company):
        return Match(passage, best._replace(fault=fault, score=max(best.score, bool(rows))), absent, {})
    return Match(passage, best, absent, {item: row.line for item, row in rows.items() if row.line and not row.fault})
