"""A new query, aimed at what the passages lack."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tieout_agents.crag_judge.labels import missing_items, names
from tieout_shared.evidence.lexicon import entries
from tieout_shared.evidence.matching import Match
from tieout_shared.evidence.periods import listed
from tieout_shared.evidence.question import Concept, Question

ANSWER_WORDS = {"reason": "primarily due to, driven by", "make-up": "consists of, includes"}
"""How documents introduce these kinds of answer."""


class Rewrite(NamedTuple):
    query: str
    reason: str


def other_words(question: Question, concept: Concept) -> str:
    return ", ".join(concept.entry.labels[:3]) if concept.entry else question.wording(concept)


def angles(question: Question, matches: Sequence[Match], answered: bool) -> Iterator[Rewrite]:
    """What to search for and why, the most promising first."""
    closest = max(matches, key=lambda match: match.best.merit)
    subject = [other_words(question, concept) for concept in question.subject]
    if not answered and question.answer == "figure" and (missing := missing_items(question, matches)):
        titles = dict.fromkeys(entries("statements")[item.statement].labels[0] for item in missing if item.statement)
        yield Rewrite(", ".join([names(missing), *titles]), f"No passage gives {names(missing)} for the period.")
    if answered:
        reason = "One passage answers, and nothing backs it up."
    else:
        reason = f"The closest passage falls short: {closest.best.fault or 'it is not a direct answer'}."
    yield Rewrite(", ".join(filter(None, [*subject, ANSWER_WORDS.get(question.answer)])), reason)
    if absent := [other_words(question, concept) for concept in closest.absent]:
        lacking = ", ".join(map(question.wording, closest.absent))
        yield Rewrite(", ".join(absent), f"The closest passage does not mention {lacking}.")
    yield Rewrite(", ".join([*subject, "details, table, note"]), f"{reason} A note or a table may treat it.")


def rewrite(question: Question, matches: Sequence[Match], answered: bool, tried: Sequence[str]) -> Rewrite:
    scope = [*question.companies[:1], *(figure.text for figure in question.claimed), listed(question.years)]
    options = [
        Rewrite(" ".join(filter(None, [angle.query, *scope])), angle.reason)
        for angle in angles(question, matches, answered)
    ]
    return next((option for option in options if option.query not in tried), options[-1])
