"""How far one passage supplies what a question needs."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from tieout_shared.evidence.faults import fault_in, wrong_company, wrong_period, wrong_scope
from tieout_shared.evidence.lexicon import Entry, entries
from tieout_shared.evidence.passage import Line, Passage, fit, read_passage
from tieout_shared.evidence.question import Concept, Question, asked_of
from tieout_shared.evidence.words import Terms, span_of

IN_LINE, UNDER_HEADINGS, NEARBY, SAME_WORDING = 0.05, 0.4, 0.3, 0.25
"""Earned for holding the whole subject: in a line, with its headings, with its neighbours, and word for word."""
NAMED_ROW = 0.15
"""Earned by a row whose whole label is in the question."""
ABSENT_WORD = 0.1
"""Lost for each of up to two words of the subject that are nowhere near."""
WEAKER = 0.8
"""Scales prose for each weakness: no table for a figure, no year, a passing mention, or a mere title."""
SCATTERED = 0.6
"""What a known phrase is worth when its words are all there, but apart."""
FAULT = 0.3
NEIGHBOURS, MENTIONS = 2, 3

Held = dict[Concept, float]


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


def presence(question: Question, concept: Concept, words: Terms) -> float:
    if entry := concept.entry:
        # What moved a ratio is told of its parts.
        parts = [entries("items")[key] for key in entry.parts if question.answer == "reason" and key != "revenue"]
        if any(
            span_of(phrase, words, slack=len(phrase) > 2)
            for known in (entry, *parts)
            for phrase in known.printed + known.asked
        ):
            return 1.0
    held = sum(term in words for term in concept.terms) / len(concept.terms)
    return held if len(concept.terms) == 1 else held * SCATTERED


def held_in(question: Question, words: Terms) -> Held:
    if question.cues.isdisjoint(words):
        return {}
    return {concept: held for concept in question.subject if (held := presence(question, concept, words))}


def union(*many: Held) -> Held:
    merged: Held = {}
    for held in many:
        merged |= {concept: max(value, merged.get(concept, 0)) for concept, value in held.items()}
    return merged


def share(question: Question, held: Held) -> float:
    return sum(concept.weight * value for concept, value in held.items()) / (question.weight or 1)


def same_wording(question: Question, words: Terms) -> float | None:
    """The share of the subject's word pairs that stand side by side here too."""
    own = {term for concept in question.subject for term in concept.terms}
    asked = {pair for pair in pairwise(question.terms) if own.intersection(pair)}
    held = asked.intersection(pairwise(words))
    held.update(*(pairwise(concept.terms) for concept, value in held_in(question, words).items() if value == 1))
    wanted = held | {pair for pair in asked if own.issuperset(pair)}
    return len(held) / len(wanted) if wanted else None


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
            if held[row] or (headed and row is rows[-1]):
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
            earned *= WEAKER ** ((question.answer == "figure") + lacks_year + in_passing + is_title)
            yield Candidate(earned, line, fault_in(question, passage, line, near))


def item_rows(question: Question, passage: Passage) -> Iterator[tuple[Entry, Candidate]]:
    for item in question.items:
        # A cash flow statement lists changes in balances under the balances' own names.
        if (item.statement, passage.statement) == ("balance", "cash_flow"):
            continue
        at_home = passage.statement and passage.statement in (item.statement, *question.statements)
        rows = [
            Candidate(fitness, row, wrong_scope(question, row) or wrong_period(question, passage, row, [row]))
            for row in passage.rows
            if (fitness := fit(row, item)) >= (0.5 if at_home else 1)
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
