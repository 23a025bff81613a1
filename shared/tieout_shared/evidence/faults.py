"""Why a line on the right subject may still not be the answer. Each rule gives the end of a sentence, or nothing."""

import re
from collections.abc import Sequence

from tieout_shared.evidence.claims import unproven
from tieout_shared.evidence.companies import stands_for
from tieout_shared.evidence.lexicon import entries, vocabulary, word_list
from tieout_shared.evidence.passage import STARTS, Line, Passage, core, fit
from tieout_shared.evidence.periods import wrong_period
from tieout_shared.evidence.question import Question
from tieout_shared.evidence.words import HYPOTHETICAL, span_of, terms

CAUSE = re.compile(
    r"\b(?:due (?:\w+ )?to|driven|because|result(?:s|ed|ing)? (?:\w+ )?(?:of|from|in)\b|reflect|attribut|cause|led by"
    r"|owing to|related to|in order to|given\b|benefit\w+ from|impacted|thanks to|so that|therefore)",
    re.IGNORECASE,
)
MAKE_UP = re.compile(r"consist|compris|compos|includ|relate[sd]? (?:\w+ )?to|represent|refers? to|made up", re.I)
NAME_BEFORE = re.compile(r"\b([A-Z][A-Za-z]+)(?:['’]s)? (?!(?:of|in|on|for|from|to|by|and|our|the)\b)(?=[a-z])")
MOVEMENT = re.compile(
    r"\b(?:increas|decreas|chang|declin|improv|reduc|expand|contract(?:ed|ion)|drop|gr[eo]w|ros?e\b|ris[ei]\b|f[ae]ll"
    r"|higher|lower|up\b|down\b)",
    re.IGNORECASE,
)
POINTER = re.compile(
    r"(?:see|refer to|for (?:more|further|additional) (?:information|details?))\b|(?:item|note) \d+\w?\b\D+ \d+$", re.I
)
"""A cross-reference, or a line of a table of contents."""


def wrong_company(question: Question, passage: Passage, company: str | None) -> str | None:
    owner = company or passage.company
    if not owner or not question.companies:
        return None
    if any(stands_for(name, owner) or span_of(terms(name), passage.terms) for name in question.companies):
        return None
    return f"it is from {owner} and does not name {question.companies[0]}"


def wrong_scope(question: Question, line: Line) -> str | None:
    """Notes repeat the statements' rows for a part of the business."""
    for part in vocabulary()["words"]["part_of_business"]:
        if span_of(terms(part), line.table.terms) and not span_of(terms(part), question.terms):
            return f"it is for a part of the business ({part})"
    return None


def wrong_statement(question: Question, passage: Passage, line: Line) -> str | None:
    asked = [statement for key, statement in entries("statements").items() if key in question.statements]
    cited = any(span_of(title, line.terms) for statement in asked for title in statement.printed)
    if asked and not cited and passage.statement not in question.statements:
        return f"it is not the {asked[0].labels[0]}"
    return None


def qualifier(question: Question, line: Line) -> str | None:
    """The name that narrows a line item, as in `International net sales rose`."""
    labels = {phrase for item in question.items for phrase in item.printed}
    for found in NAME_BEFORE.finditer(line.label):
        name, after = core(terms(found[1])), terms(line.label[found.end() : found.end() + 60])
        narrows = name and name[-1] not in {*question.terms, *question.cues, *word_list("asking")}
        if narrows and any(after[: len(label)] == label for label in labels):
            return found[1]
    return None


def wrong_reason(question: Question, line: Line, near: Sequence[Line]) -> str | None:
    if not any(CAUSE.search(other.text) for other in near[near.index(line) :][:2]):
        return "it gives no cause"
    if MOVEMENT.search(question.text) and (not MOVEMENT.search(line.text) or HYPOTHETICAL.search(line.text)):
        return "it tells of no change that took place"
    return None


def wrong_answer(question: Question, line: Line, near: Sequence[Line]) -> str | None:
    if POINTER.match(line.text):
        return "it only points elsewhere"
    if question.answer == "figure" and not line.has_figure:
        return "it gives no figure"
    if all(concept.entry for concept in question.subject) and (part := qualifier(question, line)):
        return f"it is about {part} alone"
    if question.is_about_items and line.kind == "row" and all(fit(line, entry) < STARTS for entry in question.entries):
        return "its row is another line item"
    if question.answer == "reason":
        return wrong_reason(question, line, near)
    if question.answer == "make-up" and not MAKE_UP.search(line.text):
        return "it does not say what that is made of"
    return unproven(question, line) if question.answer == "claim" else None


def fault_in(question: Question, passage: Passage, line: Line, near: Sequence[Line]) -> str | None:
    period = wrong_period(question, passage, line, near)
    return period or wrong_statement(question, passage, line) or wrong_answer(question, line, near)
