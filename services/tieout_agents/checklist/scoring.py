"""Runs every item, and scores the list."""

from collections.abc import Sequence

from tieout_agents.checklist.check import Check
from tieout_agents.checklist.items import (
    costs,
    efficiency,
    formatting,
    fundraising,
    israel,
    overall,
    revenue,
    runway,
    sector,
    structure,
)
from tieout_agents.checklist.model import Model
from tieout_contracts.analyses import Band, Checklist, Item, Stamp
from tieout_shared.review_gates import score

SECTIONS = (structure, formatting, revenue, costs, runway, israel, efficiency, fundraising, sector, overall)
CHECKS = sorted(
    (check for section in SECTIONS for check in vars(section).values() if isinstance(check, Check)),
    key=lambda check: check.id[-2:],
)
BANDS: dict[Band, float] = {"strong": 85, "solid": 70, "needs_work": 50}
ABOUT_THE_WORKBOOK = ("STRUCT", "CASH")


def assessed_items(model: Model) -> list[Item]:
    has_workbook = model.company.format not in ("deck", "conversational")
    for check in CHECKS:
        dropped = not has_workbook and check.id.startswith(ABOUT_THE_WORKBOOK)
        model.items[check.id] = check.skipped("to a spreadsheet") if dropped else check.assess(model)
    return list(model.items.values())


def scored(items: Sequence[Item], stamp: Stamp) -> Checklist:
    total = score(items) or 0
    return Checklist(
        stamp=stamp,
        items=tuple(items),
        score_pct=total,
        overall=next((band for band, least in BANDS.items() if total >= least), "major_revision"),
        model_score_pct=score(item for item in items if item.id.startswith(ABOUT_THE_WORKBOOK)),
        business_score_pct=score(item for item in items if not item.id.startswith(ABOUT_THE_WORKBOOK)),
        unanswered=sum(item.needs_answer for item in items),
    )
