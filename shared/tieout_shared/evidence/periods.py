"""Whether a line is for the period that a question asks about. A rule gives the end of a sentence, or nothing."""

import re
from collections.abc import Iterable, Sequence

from tieout_shared.evidence.dates import baseline_years_in, months_in, quarters_in, years_in
from tieout_shared.evidence.passage import Line, Passage
from tieout_shared.evidence.question import Question

PART_YEAR = re.compile(r"quarter\b|\b(?:three|six|nine|13|26|39) (?:months|weeks)|\bq[1-4]\b", re.IGNORECASE)
FULL_YEAR = re.compile(r"(?<!prior )\byears?\b|\b(?:twelve|12|5[23]) (?:months|weeks)|\bfy|\bannual", re.IGNORECASE)


def listed(years: Iterable[int]) -> str:
    return ", ".join(map(str, sorted(years)))


def wrong_year(question: Question, passage: Passage, line: Line, near: Sequence[Line]) -> str | None:
    asked, needs_each = question.years, question.answer in ("figure", "claim")
    if not asked:
        return None
    if line.kind == "row":
        covered = line.years or passage.years
    elif needs_each and line.years and not asked & line.years:
        covered = line.years
    else:
        covered = frozenset().union(*(other.years for other in near))
    if not covered:
        return "it gives no year" if question.answer == "claim" or question.is_about_items else None
    if not asked & covered or (needs_each and not asked <= covered):
        return f"it covers {listed(covered)}, not {listed(asked - covered)}"
    latest = max(years_in(line.text), default=0) if line.kind == "prose" else 0
    if latest > max(asked) and (question.answer == "reason" or max(asked) in baseline_years_in(line.text)):
        return f"it is about {latest}, not {max(asked)}"
    return None


def wrong_date(question: Question, passage: Passage, line: Line) -> str | None:
    if question.days:
        return "it is for another date" if passage.days and not question.days & passage.days else None
    for unit, named_in in (("quarter", quarters_in), ("month", months_in)):
        if (asked := named_in(question.text)) and (stated := named_in(line.text) or named_in(line.table.heading)):
            return None if asked & stated else f"it is for another {unit}"
    return None


def wrong_length(question: Question, line: Line) -> str | None:
    of_quarter, of_year = quarters_in(question.text), "FY" in question.text
    if question.answer != "figure" or not (of_quarter or of_year):
        return None
    words = line.table.heading if line.kind == "row" else line.text
    if of_quarter:
        whole = FULL_YEAR.search(words) or (line.kind == "row" and len(line.years) > 2)
        return "it is for a whole year" if whole and not PART_YEAR.search(words) else None
    return "it is for part of a year" if PART_YEAR.search(words) and not FULL_YEAR.search(words) else None


def wrong_period(question: Question, passage: Passage, line: Line, near: Sequence[Line]) -> str | None:
    year = wrong_year(question, passage, line, near)
    return year or wrong_date(question, passage, line) or wrong_length(question, line)
