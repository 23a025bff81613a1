"""review: the whole audit of a financial model."""

from datetime import date
from typing import Literal

from pydantic import Field

from tieout_contracts.analyses import Band, Checklist, Coaching, Item, Runway, Stamp, UnitEconomics
from tieout_contracts.base import Contract, FileRef, Message, Request, digest_of
from tieout_contracts.company import Company
from tieout_contracts.findings import Finding
from tieout_contracts.gate import Gate
from tieout_contracts.inputs import Inputs
from tieout_contracts.position import Position
from tieout_contracts.stress import Sensitivity


class DeckFigure(Contract):
    """A figure that the deck states, beside the model's for the same metric and period."""

    text: str
    claimed: float
    found: float
    cell: str | None = None


class ReviewRequest(Request):
    to = ("extractor",)
    kind: Literal["review"] = "review"
    model: FileRef
    company: Company = Field(default_factory=Company)
    inputs: Inputs | None = Field(default=None, description="Another extractor's reading, checked like our own.")
    deck: tuple[DeckFigure, ...] | None = Field(default=None, description="Null when there is no deck.")


class ModelExtracted(Message):
    to = ("formula_auditor",)
    request: ReviewRequest
    inputs: Inputs


class ModelAudited(Message):
    to = ("validator",)
    request: ReviewRequest
    inputs: Inputs
    findings: tuple[Finding, ...]
    sensitivity: Sensitivity | None = None


class Dossier(Contract):
    """All that is known about a model when it reaches the stop gate."""

    schema_version: Literal[1] = 1
    run_id: str
    as_of: date
    model: FileRef
    inputs: Inputs
    findings: tuple[Finding, ...]
    sensitivity: Sensitivity | None = None
    deck: tuple[DeckFigure, ...] | None = None
    position: Position | None
    gate: Gate

    def stamp(self) -> Stamp:
        content = self.model_dump(mode="json", include={"model", "inputs", "findings", "deck", "position"})
        return Stamp(run_id=self.run_id, inputs_digest=digest_of(content))


class GatePassed(Dossier, Message):
    to = ("checklist", "unit_economics", "runway")
    position: Position


class MetricBrief(Contract):
    name: str
    title: str
    value: str
    rating: str


class CoachingPayload(Message):
    """All that the coach sees. Its numbers are written as commentary may quote them."""

    to = ("coach",)
    schema_version: Literal[1] = 1
    stamp: Stamp
    company: str
    basis: Literal["actual", "plan"]
    score_pct: float
    overall: Band
    counts: dict[str, int]
    items: tuple[Item, ...] = Field(description="Failed and warned items, the most severe first.")
    items_dropped: int
    passed: tuple[str, ...]
    warning_codes: tuple[str, ...]
    metrics: tuple[MetricBrief, ...]
    runways: dict[str, str]
    shortfalls: tuple[str, ...]


class Report(Dossier):
    """The analyses are null when the gate holds."""

    checklist: Checklist | None = None
    unit_economics: UnitEconomics | None = None
    runway: Runway | None = None
    coaching: Coaching | None = None


REQUEST, RESULT = ReviewRequest, Report
