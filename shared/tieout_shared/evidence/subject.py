"""How much of a question's subject some words hold."""

from itertools import pairwise

from tieout_shared.evidence.lexicon import entries
from tieout_shared.evidence.question import Concept, Question
from tieout_shared.evidence.words import Terms, span_of

SCATTERED = 0.6
"""What a known phrase is worth when its words are all there, but apart."""

Held = dict[Concept, float]


def presence(question: Question, concept: Concept, words: Terms) -> float:
    if entry := concept.entry:
        # What moved a ratio is told of its parts.
        parts = [entries("items")[key] for key in entry.parts if question.answer == "reason" and key != "revenue"]
        wordings = (phrase for known in (entry, *parts) for phrase in known.wordings)
        if any(span_of(phrase, words, slack=len(phrase) > 2) for phrase in wordings):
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
