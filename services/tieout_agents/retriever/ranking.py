"""Searches the likely documents in the words that reports use, and reranks by what each passage supplies."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from tieout_agents.retriever.index import Index
from tieout_agents.retriever.routing import weights
from tieout_contracts.audits.find import FoundPassage
from tieout_contracts.base import FileRef
from tieout_shared.evidence.lexicon import Entry, entries
from tieout_shared.evidence.matching import Match, match
from tieout_shared.evidence.passage import Line
from tieout_shared.evidence.question import Question
from tieout_shared.evidence.subject import held_in, share
from tieout_shared.evidence.words import Terms, terms

CANDIDATES = 16
"""Shared among the documents, steeply in favour of the likeliest."""
PER_SECTION, SECTION_SCORE = 4, 0.5
"""How many passages a search for a section adds, and the least search score that they get."""
LONGEST_TITLE = 4
UNLIKELY = 0.3
"""A document with less weight than this is not searched."""
SYNONYM, WORD_PAIR, TITLE, YEAR = 0.6, 0.4, 1.0, 0.3
"""Weights in the search, against 1 for a word of the question."""
SEARCH_SCORE, HEADING, LINE_ITEMS, PRIMARY_STATEMENT, SAME_PAGE = 0.9, 0.4, 0.3, 0.5, 0.3
"""Weights in the reranking, against 1 for a line that holds the whole subject."""


class Hit(NamedTuple):
    passage: FoundPassage
    search_score: float
    document_weight: float


def topics_of(question: Question) -> list[Entry]:
    """Why a line item moved is told in the review of results."""
    explains = question.answer == "reason" and bool(question.items)
    return [*question.entries, *([entries("topics")["results"]] if explains else [])]


def expanded(question: Question) -> dict[Terms, float]:
    own = {term for concept in question.subject for term in concept.terms}
    phrases: dict[Terms, float] = {pair: WORD_PAIR for pair in pairwise(question.terms) if own.issuperset(pair)}
    phrases |= {phrase: SYNONYM for entry in topics_of(question) for phrase in entry.printed}
    phrases |= {(term,): 1.0 for term in sorted(own)}
    phrases |= {(str(year),): YEAR for year in sorted(question.years)}
    phrases |= {phrase: 1.0 for figure in question.claimed if (phrase := terms(figure.text))}
    return phrases


def section_searches(question: Question) -> Iterator[dict[Terms, float]]:
    """A section is found by its title, and a statement by its usual rows too, whatever words the question has."""
    yield from (dict.fromkeys(topic.titles, TITLE) for topic in topics_of(question) if topic.titles)
    wanted = {*question.statements, *(item.statement for item in question.items)}
    for key, statement in entries("statements").items():
        if key in wanted:
            rows = [*(entries("items")[part] for part in statement.parts), *question.items]
            yield {p: SYNONYM for row in rows for p in row.printed} | dict.fromkeys(statement.printed, TITLE)


def hits(question: Question, query: Question, library: Mapping[FileRef, Index]) -> Iterator[Hit]:
    routed = zip(library.items(), weights(question, [index.profile for index in library.values()]), strict=True)
    likely = [(file, index, weight) for (file, index), weight in routed if weight >= UNLIKELY]
    total = sum(weight**3 for *_, weight in likely)
    for file, index, weight in likely:
        scores = index.search(expanded(query), max(3, round(CANDIDATES * weight**3 / total)))
        for search in section_searches(query):
            found = index.search(search, PER_SECTION)
            scores |= {number: max(SECTION_SCORE, scores.get(number, 0)) for number in found}
        for number, score in scores.items():
            page, text = index.chunks[number]
            chunk_id, company = f"{file.digest[:8]}-p{page}-{number}", index.profile.company
            passage = FoundPassage(chunk_id=chunk_id, text=text, company=company, file=file.name, page=page)
            yield Hit(passage, score, weight)


def titled(question: Question, titles: Collection[Terms], line: Line) -> float:
    """How much of the subject a heading holds, if it holds little else."""
    if line.kind != "heading" or not line.terms:
        return 0
    if any(line.terms[-len(title) :] == title for title in titles) and len(line.name) <= LONGEST_TITLE:
        return 1
    focus = sum(term in question.cues for term in line.terms) / len(line.terms)
    return focus * share(question, held_in(question, line.terms))


def supply(question: Question, found: Match) -> float:
    titles = [title for topic in topics_of(question) for title in topic.titles]
    heading = max((titled(question, titles, line) for line in found.passage.lines), default=0)
    value = found.best.merit + HEADING * heading
    value += LINE_ITEMS * len(found.items) / max(1, len(question.items))
    if found.passage.statement in {*question.statements, *(item.statement for item in found.items)} - {None}:
        value += PRIMARY_STATEMENT * (2 if question.is_about_items or question.statements else 0.5)
    return value


def ranked(
    question: Question, query: Question, library: Mapping[FileRef, Index], seen: Collection[str]
) -> list[FoundPassage]:
    """The unseen passages that the query finds, the best for the question first."""
    scores: dict[FoundPassage, float] = {}
    for passage, search_score, document_weight in hits(question, query, library):
        if passage.chunk_id not in seen:
            supplied = supply(question, match(question, passage.text, passage.company))
            scores[passage] = document_weight * (1 + supplied + SEARCH_SCORE * search_score)
    pages: Counter[tuple[str, int]] = Counter()
    for passage in sorted(scores, key=scores.__getitem__, reverse=True):
        scores[passage] -= SAME_PAGE * bool(pages[passage.file, passage.page])
        pages[passage.file, passage.page] += 1
    return sorted(scores, key=scores.__getitem__, reverse=True)
