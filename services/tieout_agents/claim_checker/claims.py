"""All the claims of a deck, each tied to the model where the model speaks of it."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from tieout_agents.claim_checker.deck import pages, slides
from tieout_agents.claim_checker.deck.statements import Statement
from tieout_agents.claim_checker.measuring import Books
from tieout_agents.claim_checker.reading import readings_of
from tieout_agents.claim_checker.tying import claim_of, tied
from tieout_contracts.audits.room import Claim
from tieout_contracts.base import Refusal
from tieout_contracts.company import Company
from tieout_contracts.inputs import Inputs
from tieout_shared.finance.position import position_of
from tieout_shared.finance.timeline import timeline_of
from tieout_shared.layout import layout_of
from tieout_shared.periods import parse_period
from tieout_shared.workbook import Workbook


def books_of(inputs: Inputs, workbook: Workbook, company: Company, as_of: date) -> Books:
    periods = (parse_period(point.period) for series in inputs.series.values() for point in series.points[:1])
    undated = all(period.relative for period in periods if period)
    layout, by_label = layout_of(workbook), defaultdict(list)
    for line in (line for line in layout.lines if not line.table.sheet.hidden and any(line.values)):
        by_label[line.label].append(line)
    position = position_of(inputs, company, layout, as_of)
    return Books(timeline_of(inputs, as_of), position, inputs.facts, undated, by_label)


def statements_of(name: str, content: bytes) -> list[Statement]:
    if content.startswith(b"%PDF-"):
        return list(pages.statements_in(content))
    if name.lower().endswith((".pptx", ".pptm")):
        return list(slides.statements_in(name, content))
    raise Refusal(f"{name} cannot be read as a deck, which is a PDF or a .pptx file.")


def claims_in(statements: list[Statement], file: str, books: Books | None) -> Iterator[Claim]:
    for statement in dict.fromkeys(statements):
        for reading in readings_of(statement):
            claim = claim_of(reading, file)
            yield tied(claim, reading, books) if books else claim
