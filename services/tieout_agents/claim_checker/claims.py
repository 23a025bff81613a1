"""All the claims of a deck, each tied to the model where the model speaks of it."""

from datetime import date

from tieout_agents.claim_checker.deck import pages, slides
from tieout_agents.claim_checker.deck.statements import Statement
from tieout_agents.claim_checker.language.reading import readings_of
from tieout_agents.claim_checker.measuring import Books
from tieout_agents.claim_checker.own_lines import OwnLines
from tieout_agents.claim_checker.tying import claim_of, fits_scale, tied
from tieout_contracts.audits.room import Claim
from tieout_contracts.base import Refusal
from tieout_contracts.company import Company
from tieout_contracts.inputs import Inputs
from tieout_shared.documents import reader_for
from tieout_shared.finance.position import position_of
from tieout_shared.finance.timeline import timeline_of
from tieout_shared.layout import layout_of
from tieout_shared.layout.reading import rescaled
from tieout_shared.periods import parse_period
from tieout_shared.workbook import Workbook


def books_of(inputs: Inputs, workbook: Workbook, company: Company, as_of: date, scale: float | None = None) -> Books:
    inputs = rescaled(inputs, workbook, scale) if scale else inputs
    periods = (parse_period(point.period) for series in inputs.series.values() for point in series.points[:1])
    undated = all(period.relative for period in periods if period)
    layout = layout_of(workbook)
    position = position_of(inputs, company, layout, as_of)
    revenue = inputs.series["revenue"].label if "revenue" in inputs.series else ""
    return Books(timeline_of(inputs, as_of), position, inputs.facts, revenue, undated, OwnLines(layout.lines), scale)


def statements_of(name: str, content: bytes) -> list[Statement]:
    reader = reader_for(name, content)
    if reader == "pdf":
        return list(pages.statements_in(content))
    if reader == "slides":
        return list(slides.statements_in(name, content))
    raise Refusal(f"{name} cannot be read as a deck, which is a PDF or a .pptx file.")


def claims_in(statements: list[Statement], file: str, books: Books | None) -> list[Claim]:
    cover = " ".join(statement.text for statement in statements if statement.page == 1)
    readings = readings_of(dict.fromkeys(statements), cover)
    return [tied(claim_of(r, file), r, books) if books else claim_of(r, file) for r in readings]


def unstated_scale(claims: list[Claim]) -> float | None:
    """Thousands or millions, if the deck's amounts are the model's at that scale and at no other."""
    ratios = [c.claimed / c.found for c in claims if c.unit == "money" and c.claimed and c.found]
    votes = {scale: sum(fits_scale(ratio, scale) for ratio in ratios) for scale in (1, 1e3, 1e6)}
    scale = max(votes, key=lambda scale: votes[scale])
    return scale if votes[scale] >= 3 and not votes[1] else None
