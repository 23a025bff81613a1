"""Why a line on the right subject may still not be the answer. Each rule gives the end of a sentence, or nothing."""

import re
from collections.abc import Iterable, Sequence

from tieout_shared.evidence.companies import stands_for
from tieout_shared.evidence.lexicon import entries, vocabulary, word_list
from tieout_shared.evidence.passage import Line, Passage, core
from tieout_shared.evidence.question import Question
from tieout_shared.evidence.words import (
    days_in,
    figures_in,
    fiscal_years_in,
    months_in,
    quarters_in,
    span_of,
    terms,
    years_in,
)

CAUSE = re.compile(
    r"\b(?:due (?:\w+ )?to|driven|because|result(?:s|ed|ing)? (?:\w+ )?(?:of|from|in)\b|reflect|attribut|cause|led by"
    r"|owing to|related to|in order to|given\b|benefit\w+ from|impacted|thanks to|so that|therefore)",
    re.IGNORECASE,
)
MAKE_UP = re.compile(r"consist|compris|compos|includ|relate[sd]? (?:\w+ )?to|represent|refers? to|made up", re.I)
BASELINE = re.compile(r"(?:compar\w+ (?:to|with)|from|versus|over) (?:the |fiscal |year |full )*(\d{4})\b(?! to)", re.I)
PART_YEAR = re.compile(r"quarter|\b(?:three|six|nine|13|26|39) (?:months|weeks)|\bq[1-4]\b", re.IGNORECASE)
FULL_YEAR = re.compile(r"\byears?\b|\b(?:twelve|12|5[23]) (?:months|weeks)|\bfy|\bannual", re.IGNORECASE)
NAME_BEFORE = re.compile(r"\b([A-Z][A-Za-z]+)(?:['’]s)? (?!(?:of|in|on|for|from|to|by|and|our|the)\b)(?=[a-z])")
POINTER = re.compile(r"(?:see|refer to|for (?:more|further|additional) (?:information|details?))\b", re.IGNORECASE)
UNREALISED = re.compile(
    r"\b(?:target\w*|goal|aims?|hopes?|plans? to|expect\w*|forecast\w*|projected|would|could|will|if|not|never)\b", re.I
)


def listed(years: Iterable[int]) -> str:
    return ", ".join(map(str, sorted(years)))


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


def wrong_year(question: Question, passage: Passage, line: Line, near: Sequence[Line]) -> str | None:
    asked = question.years
    covered = line.years if line.kind == "row" else frozenset().union(*(other.years for other in near))
    covered = covered or (fiscal_years_in(passage.text) if line.kind == "row" else covered)
    if not asked or not covered:
        return "it gives no year" if asked and (question.answer == "claim" or question.is_about_items) else None
    if question.answer in ("figure", "claim") and line.years and not asked & line.years:
        covered = line.years
    if not asked & covered or (question.answer in ("figure", "claim") and not asked <= covered):
        return f"it covers {listed(covered)}, not {listed(asked - covered)}"
    latest = max(years_in(line.text), default=0) if line.kind == "prose" else 0
    if latest > max(asked) and (question.answer == "reason" or str(max(asked)) in BASELINE.findall(line.text)):
        return f"it is about {latest}, not {max(asked)}"
    return None


def wrong_date(question: Question, line: Line, passage: Passage) -> str | None:
    if question.days and (days := days_in(passage.text)) and not question.days & days:
        return "it is for another date"
    for unit, named_in in (("quarter", quarters_in), ("month", months_in)):
        stated = named_in(line.text) or named_in(line.table.heading)
        if (asked := named_in(question.text)) and stated and not asked & stated and not question.days:
            return f"it is for another {unit}"
    if question.answer != "figure":
        return None
    if quarters_in(question.text) and FULL_YEAR.search(passage.text) and not PART_YEAR.search(passage.text):
        return "it is for a whole year"
    heading = line.table.heading if line.kind == "row" else line.text
    if (
        "FY" in question.text
        and not quarters_in(question.text)
        and PART_YEAR.search(heading)
        and not FULL_YEAR.search(heading)
    ):
        return "it is for part of a year"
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


def wrong_answer(question: Question, line: Line, near: Sequence[Line]) -> str | None:
    if POINTER.match(line.text):
        return "it only points elsewhere"
    if question.answer == "figure" and not line.has_figure:
        return "it gives no figure"
    if question.is_about_items and (part := qualifier(question, line)):
        return f"it is about {part} alone"
    if question.answer == "reason" and not any(CAUSE.search(other.text) for other in near[near.index(line) :][:2]):
        return "it gives no cause"
    if question.answer == "make-up" and not MAKE_UP.search(line.text):
        return "it does not say what that is made of"
    return unproven_claim(question, line) if question.answer == "claim" else None


def unproven_claim(question: Question, line: Line) -> str | None:
    stated = figures_in(line.text)
    stated += [figure.times(line.table.scale) for figure in stated if line.kind == "row"]
    if absent := [claimed.text for claimed in question.claimed if not any(map(claimed.rounds, stated))]:
        return f"it does not state {absent[0]}"
    if (hedge := UNREALISED.search(line.text)) and not UNREALISED.search(question.text):
        return f'it says "{hedge[0]}", so it does not state a fact'
    return None


def wrong_period(question: Question, passage: Passage, line: Line, near: Sequence[Line]) -> str | None:
    return wrong_year(question, passage, line, near) or wrong_date(question, line, passage)


def fault_in(question: Question, passage: Passage, line: Line, near: Sequence[Line]) -> str | None:
    period = wrong_period(question, passage, line, near)
    return period or wrong_statement(question, passage, line) or wrong_answer(question, line, near)
