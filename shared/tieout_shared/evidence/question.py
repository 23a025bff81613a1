"""What a question needs: its subject, line items, period and company, and the kind of answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal

from tieout_shared.evidence.companies import stands_for
from tieout_shared.evidence.dates import days_in, undated, years_in
from tieout_shared.evidence.figures import FIGURE, Figure, figures_in
from tieout_shared.evidence.lexicon import Entry, entries, phrases, word_list
from tieout_shared.evidence.words import ASIDE, Terms, terms, written
from tieout_shared.sentences import sentences_in
from tieout_shared.vocabulary.units import SIGNS

Answer = Literal["claim", "reason", "make-up", "description", "figure"]

ANSWERS: dict[Answer, str] = {
    "claim": r"^(?:does|do) (?:any|the|a) \w+ (?:state|say|show|confirm|support)\b|^is it true\b",
    "reason": r"\bwhy\b|\breasons?\b|\bdrivers?\b|\b(?:driven by|due to) ?\?"
    r"|\bwhat (?:\w+ )?(?:drove|drives|caused?|led|impacted|contributed|result(?:ed)? in|explains)",
    "make-up": r"^(?!.*(?:percent|how m|amount)).*"
    r"\b(?:consists?|comprised?|include|relate to|is included|related to ?\?)(?!\w)",
    "description": r"^(?:who|when|where|how (?:is|are|does|do))\b|\b(?:defined?|nature|purpose)\b"
    r"|\bused (?:\w+ ){0,3}for ?\?|^what (?:is the |was the |\w+ )?(?:\w+ )?(?:date|step|method|policy)\b",
    "figure": r"%|\b(?:how (?:much|many)|percent\w*|ratio|average|amount|total|sum|difference|change|increase|decrease"
    r"|number|values?|proportion|rate|highest|lowest|largest|fastest|growth|grew|exceed\w*|than\d*|respective\w*"
    r"|what (?:is|was|were) .*\d{4})\b",
}
"""The first that fits is the kind of answer wanted."""

WEIGHTS = {"common": 0.5, "everyday": 0.4}
LONGEST_PHRASE = 6
MODEL_NUMBER = re.compile(
    rf"(?<![\d{SIGNS},.-])(?<!than )(?<![{SIGNS}] )\b\d\d\d\b(?![,.]\d|%| (?:%|[mb]illion|thousand))"
)
LEAD_IN = re.compile(r"^\D*[,:] (?=(?:what|how|which)\b)", re.IGNORECASE)
NAME = r"\b(?!(?:Has|Does|Did|Is|Are|Was|Were|What|In)\b)(?:[A-Z]|\d[A-Z])[\w&-]*(?: (?:& )?[A-Z][\w&-]*){0,4}"
COMPANY = re.compile(
    rf"({NAME})(?:['’]s\b|(?<=s)['’] | \(formerly)|^(?:Is|Was) ({NAME}) an? "
    rf"|\b(?:[Dd]oes|[Dd]id|[Hh]as|known as|that) ({NAME})(?= [a-z]|\))"
    rf"|\bfor ({NAME})(?= ?\?| (?:in|as|for|during|between|from|based|at|over) |,|$)"
)


@dataclass(frozen=True, eq=False)
class Concept:
    """A word of the question, or a phrase that the vocabulary knows other words for."""

    terms: Terms
    entry: Entry | None

    @cached_property
    def weight(self) -> float:
        return sum(next((w for name, w in WEIGHTS.items() if term in word_list(name)), 1) for term in self.terms)


@dataclass(frozen=True, eq=False)
class Question:
    text: str
    """The sentences that ask, without those that instruct."""
    terms: Terms
    answer: Answer
    subject: tuple[Concept, ...]
    items: tuple[Entry, ...]
    """The lines that the answer is worked out from, with the parts of each measure."""
    statements: frozenset[str]
    companies: tuple[str, ...]
    years: frozenset[int]
    days: frozenset[tuple[str, int]]
    claimed: tuple[Figure, ...]

    @cached_property
    def weight(self) -> float:
        return sum(concept.weight for concept in self.subject)

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(dict.fromkeys([*self.items, *(concept.entry for concept in self.subject if concept.entry)]))

    @cached_property
    def cues(self) -> frozenset[str]:
        """Every term that can count towards the subject."""
        return frozenset().union(
            *(c.terms for c in self.subject), *(p for entry in self.entries for p in entry.wordings)
        )

    @cached_property
    def names_measure(self) -> bool:
        return any(concept.entry and concept.entry.group == "measures" for concept in self.subject)

    @cached_property
    def is_about_items(self) -> bool:
        """Whether the line items are all that it asks about: `gross margin`, but not `gross margin on spare parts`."""
        besides = sum(c.weight for c in self.subject if not c.entry or c.entry.group == "topics")
        return (
            self.answer == "figure" and bool(self.items) and besides <= self.names_measure + 2 * bool(self.statements)
        )

    def wording(self, concept: Concept) -> str:
        return written(concept.terms, self.text)


def concepts(text: str) -> list[Concept]:
    """The longest phrase that the vocabulary knows wins."""
    words, numbers, start = terms(undated(text)), MODEL_NUMBER.findall(text), 0
    found: dict[Terms, Concept] = {}
    while start < len(words):
        spans = (words[start : start + length] for length in range(LONGEST_PHRASE, 0, -1))
        span = next((span for span in spans if span in phrases()), words[start : start + 1])
        is_word = span[0] in numbers or not (span[0].isdigit() or len(span[0]) == 1)
        if span in phrases() or (is_word and span[0] not in word_list("asking")):
            found[span] = Concept(span, phrases().get(span))
        start += len(span)
    return list(found.values())


def companies_in(text: str) -> tuple[str, ...]:
    names = dict.fromkeys(name for found in COMPANY.findall(" ".join(undated(text).split())) for name in found)
    return tuple(name for name in names if any(not c.entry and c.weight > 0.5 for c in concepts(name)))


def names_in(text: str) -> set[str]:
    """Whatever could be a company's name: capitalised words, or any long word if the text has no capitals."""
    runs = re.findall(r"\w{4,}" if text[1:].islower() else NAME, text)
    spans = {" ".join(run[a:b]) for run in map(str.split, runs) for b in range(len(run) + 1) for a in range(b)}
    return {span for span in spans if any(not concept.entry for concept in concepts(span))}


def subject_of(asked: str, companies: Sequence[str]) -> tuple[Concept, ...]:
    """What is to be looked for. A word that only an aside has, or that names the company, is left out."""
    plain = set(terms(ASIDE.sub(" ", asked))) - set(terms(" ".join(companies)))
    found = [concept for concept in concepts(asked) if not concept.entry or concept.entry.group != "statements"]
    return tuple([concept for concept in found if concept.entry or concept.terms[0] in plain] or concepts(asked))


@lru_cache(maxsize=64)
def read_question(text: str) -> Question:
    claim, is_claim = re.subn(ANSWERS["claim"], "", text, flags=re.IGNORECASE)
    sentences = sentences_in(claim)
    asked = " ".join(sentences if is_claim else [s for s in sentences if "?" in s] or sentences[:1])
    known = [concept.entry for concept in concepts(text) if concept.entry]
    statements = frozenset(entry.key for entry in known if entry.group == "statements")
    asked = LEAD_IN.sub("", asked) if statements else asked
    parts = [entries("items")[part] for entry in known if entry.group == "measures" for part in entry.parts]
    items = tuple(dict.fromkeys([entry for entry in known if entry.group == "items"] + parts))
    answers = (answer for answer, cue in ANSWERS.items() if re.search(cue, asked, re.IGNORECASE))
    companies = companies_in(asked)
    about = FIGURE.sub(" ", undated(asked)) if is_claim else asked
    return Question(
        text=asked,
        terms=terms(asked),
        answer="claim" if is_claim else next(answers, "figure" if items else "description"),
        subject=subject_of(about, companies),
        items=items,
        statements=statements,
        companies=companies,
        years=years_in(asked) or years_in(text),
        days=days_in(asked),
        claimed=tuple(figures_in(asked)) if is_claim else (),
    )


@lru_cache(maxsize=256)
def asked_of(question: Question, company: str | None) -> Question:
    """The question without the words that name this company, which its own documents need not repeat."""
    names = [name for name in names_in(question.text) if company and stands_for(name, company)]
    subject = tuple(c for c in question.subject if c.entry or c.terms[0] not in terms(" ".join(names)))
    return replace(question, subject=subject) if names and subject else question
