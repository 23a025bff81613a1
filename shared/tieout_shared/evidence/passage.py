"""A passage as rows and sentences, each with the headings and years that it stands under."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Literal

from tieout_shared.evidence.companies import company_named
from tieout_shared.evidence.dates import baseline_years_in, days_in, fiscal_years_in, undated
from tieout_shared.evidence.figures import SCALES, figures_in
from tieout_shared.evidence.lexicon import Entry, entries, word_list
from tieout_shared.evidence.words import ASIDE, Terms, span_of, terms
from tieout_shared.sentences import sentences_in
from tieout_shared.vocabulary.units import SIGNS

Kind = Literal["row", "heading", "prose"]

CELL = re.compile(rf"[-+−({SIGNS}]*(?:\d[\d,.]*(?:[kmb]|bn)?[)%x]*|[—–-]+%?|[{SIGNS}%)]|n/?[am])", re.IGNORECASE)
REFERENCE = re.compile(r"\( ?\d\d? ?\)|\b(?:note|item|level|page|section|form|topic|asc|asu|no\.)s? [\d.-]+", re.I)
NIL = re.compile(r"\bno (?:material|significant)\b|\b(?:none|nil|did not)\b", re.IGNORECASE)
UNITS = re.compile(r"\bin (thousand|million|billion)s\b", re.IGNORECASE)
BULLET = re.compile(r"[-*•] ")
RUN_ON_ROW = re.compile(r"(?<=[\d)—] —) (?=[A-Z])")
"""PDF readers take a dash that ends a row for a hyphen, and join the next row to it."""
WRAPPED_WIDTH = 70
HEADING_SIZE, SECTION_TERMS, TITLE_LINES, COMPANY_LINES = 1500, 60, 12, 4
SAME, STARTS, HOLDS = 1.0, 0.8, 0.5
"""How well a row fits an entry: its label is the entry's, starts with it, or merely holds it."""


@dataclass(eq=False)
class Table:
    """What a run of lines stands under: the sentence before it, its headings, and the years in either."""

    headings: list[str] = field(default_factory=list)
    years: frozenset[int] = frozenset()

    @cached_property
    def heading(self) -> str:
        return "\n".join(self.headings)[-HEADING_SIZE:]

    @cached_property
    def terms(self) -> Terms:
        return terms(self.heading)

    @cached_property
    def scale(self) -> float:
        return SCALES[units[1][0].lower()] if (units := UNITS.search(self.heading)) else 1


@dataclass(frozen=True, eq=False)
class Line:
    """A table's row, a heading or a sentence."""

    text: str
    kind: Kind
    label: str
    """For a row, its words without its figures."""
    terms: Terms
    section: Terms
    table: Table

    @cached_property
    def name(self) -> Terms:
        """The label without its asides and filler: `Total net (loss) income` is `income`."""
        return core(terms(ASIDE.sub(" ", undated(self.label))))

    @cached_property
    def years(self) -> frozenset[int]:
        own = fiscal_years_in(self.label)
        stands_alone = self.kind == "prose" and own - baseline_years_in(self.label)
        return own if stands_alone else own | self.table.years

    @cached_property
    def has_figure(self) -> bool:
        return self.kind == "row" or bool(NIL.search(self.text) or figures_in(REFERENCE.sub(" ", self.text)))


@dataclass(frozen=True, eq=False)
class Passage:
    text: str
    lines: tuple[Line, ...]

    @cached_property
    def terms(self) -> Terms:
        return tuple(term for line in self.lines for term in line.terms)

    @cached_property
    def rows(self) -> tuple[Line, ...]:
        return tuple(line for line in self.lines if line.kind == "row")

    @cached_property
    def years(self) -> frozenset[int]:
        return fiscal_years_in(self.text)

    @cached_property
    def days(self) -> frozenset[tuple[str, int]]:
        return days_in(self.text)

    @cached_property
    def company(self) -> str | None:
        return next(filter(None, (company_named(line.text) for line in self.lines[:COMPANY_LINES])), None)

    @cached_property
    def statement(self) -> str | None:
        """The key of the primary financial statement that this is."""
        titles = [line.name for line in self.lines[:TITLE_LINES] if line.kind == "heading"]
        for key, statement in entries("statements").items() if self.rows else ():
            titled = any(span_of(a, b, 1) and len(b) <= len(a) + 3 for a in statement.printed for b in titles)
            held = sum(any(fit(row, entries("items")[part]) for row in self.rows) for part in statement.parts)
            if held >= (2 - ("continued" in self.text[:400].lower()) if titled else len(statement.parts) - 1):
                return key
        return None


def core(phrase: Terms) -> Terms:
    return tuple(term for term in phrase if term not in word_list("filler") and not term.isdigit())


def fit(row: Line, entry: Entry) -> float:
    best = 0.0
    for phrase in entry.wordings:
        if phrase[-1] in row.terms and span_of(phrase, row.terms, 2):
            starts = len(core(phrase)) > 1 and row.name[:1] == core(phrase)[:1]
            best = max(best, SAME if set(row.name) <= set(phrase) else STARTS if starts else HOLDS)
    return best


def classified(text: str) -> tuple[Kind, str]:
    """What a printed line is, and its label."""
    if "|" in text:
        first, *cells = (cell.split() for cell in text.split("|"))
        if any(cell and CELL.fullmatch(cell[0]) and figures_in(" ".join(cell)) for cell in cells):
            worded = (word for cell in cells if not all(map(CELL.fullmatch, cell)) for word in cell)
            return "row", " ".join([*first, *worded])
        return "heading", text
    words = text.split()
    cells_count = next((n for n, word in enumerate(reversed(words)) if not CELL.fullmatch(word)), len(words))
    if cells_count and not text.endswith((".", ",")) and figures_in(" ".join(words[-cells_count - 1 :])):
        label = " ".join(words[:-cells_count])
        if cells_count > 1 or 0 < len(label) < WRAPPED_WIDTH:
            return "row", label
    return ("prose" if len(text) > WRAPPED_WIDTH or text.endswith(".") or BULLET.match(text) else "heading"), text


def blocks(text: str) -> Iterator[tuple[Kind, str, str]]:
    """Each row, heading and sentence, with its label. Lines that a page wrapped are joined again."""
    paragraph: list[str] = []
    printed_lines = (" ".join(line.split()) for line in RUN_ON_ROW.sub("\n", text).splitlines())
    for printed in [*filter(None, printed_lines), ""]:
        kind, label = classified(printed)
        wrapped = bool(paragraph) and len(paragraph[-1]) > WRAPPED_WIDTH and not BULLET.match(printed)
        continues = bool(paragraph) and kind != "row" and printed[:1].islower() and "|" not in printed
        if paragraph and not continues and not (wrapped and kind == "prose"):
            yield from (("prose", part, part) for part in sentences_in(" ".join(paragraph)))
            paragraph = []
        if continues or kind == "prose":
            paragraph.append(printed)
        elif printed:
            yield kind, printed, label


@lru_cache(maxsize=256)
def read_passage(text: str) -> Passage:
    lines: list[Line] = []
    section: Terms = ()
    table, has_rows = Table(), False
    for kind, printed, label in blocks(text):
        years, words = fiscal_years_in(label), terms(label)
        if has_rows and ((kind == "heading" and years) or (kind == "prose" and printed.endswith("."))):
            table, has_rows = Table(years=years or table.years), False
        lines.append(Line(printed, kind, label, words, section, table))
        if kind == "prose" and not has_rows:
            table = Table([label], lines[-1].years)
            continue
        table.years |= years
        if kind == "row":
            has_rows = True
        else:
            section = words[:SECTION_TERMS]
            table.headings += [] if has_rows else [label]
    return Passage(text, tuple(lines))
