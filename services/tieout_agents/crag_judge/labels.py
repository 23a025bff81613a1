"""Labels passages by what they supply, with no language model."""

from collections.abc import Sequence

from tieout_contracts.audits.judge import GivenPassage, Label, PassageJudgment
from tieout_shared.evidence.lexicon import Entry
from tieout_shared.evidence.matching import Match
from tieout_shared.evidence.periods import listed
from tieout_shared.evidence.question import Question

ANSWERS, BEARS_ON = 0.6, 0.4
"""The scores from which a passage answers the question, and from which it is useful context."""
RUNNER_UP = 0.08
"""A passage this far below the best is about something similar, and not the thing itself."""
LONGEST_LINE = 400


def missing_items(question: Question, matches: Sequence[Match]) -> list[Entry]:
    return [item for item in question.items if not any(item in match.items for match in matches)]


def item_sources(question: Question, matches: Sequence[Match]) -> set[Match]:
    """The passages that together give every line item, preferring the statement where each belongs."""
    if not question.is_about_items or missing_items(question, matches):
        return set()
    sources: set[Match] = set()
    for item in question.items:
        holders = [match for match in matches if item in match.items]
        sources.update([match for match in holders if match.passage.statement == item.statement] or holders)
    return sources


def direct_answers(question: Question, matches: Sequence[Match]) -> set[Match]:
    if question.is_about_items and question.statements:
        return set()
    sound = [match for match in matches if not match.best.fault]
    needed = max([ANSWERS, *(match.best.score - RUNNER_UP for match in sound)])
    return {match for match in sound if match.best.score >= needed}


def names(items: Sequence[Entry]) -> str:
    return ", ".join(item.labels[0] for item in items)


def explained(question: Question, match: Match, correct: bool, missing: Sequence[Entry]) -> tuple[Label, str]:
    period = f" for {listed(question.years)}" if question.years else ""
    absent = ", ".join(map(question.wording, match.absent[:4]))
    if match.items and question.is_about_items:
        gives = f"Gives {names(list(match.items))}{period}"
        if correct:
            return "CORRECT", f"{gives}."
        if missing:
            return "PARTIAL", f"{gives}, but no passage gives {names(missing)}."
        return "PARTIAL", f"{gives}, outside the primary statement that another passage holds."
    if correct:
        return "CORRECT", f"States what is asked{period if match.best.line and match.best.line.years else ''}."
    if match.best.score < BEARS_ON:
        return "IRRELEVANT", f"Does not mention {absent}." if absent else "Does not treat the question's subject."
    if match.best.fault:
        return "PARTIAL", f"On the subject, but {match.best.fault}."
    return "PARTIAL", f"On the subject, but {f'it does not mention {absent}' if absent else 'not a direct answer'}."


def labelled(question: Question, passages: Sequence[GivenPassage], matches: Sequence[Match]) -> list[PassageJudgment]:
    correct = item_sources(question, matches)
    if not correct or question.names_measure:
        correct |= direct_answers(question, matches)
    missing = missing_items(question, matches)
    judgments = []
    for passage, match in zip(passages, matches, strict=True):
        label, reason = explained(question, match, match in correct, missing)
        lines = [*match.items.values()] if question.is_about_items and match.items else [match.best.line]
        quoted = (line.text[:LONGEST_LINE] for line in dict.fromkeys(lines) if line and label != "IRRELEVANT")
        judgments.append(PassageJudgment(chunk_id=passage.chunk_id, label=label, reason=reason, lines=tuple(quoted)))
    return judgments
