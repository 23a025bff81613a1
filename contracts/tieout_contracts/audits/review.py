"""review: the whole audit of a financial model."""

from datetime import date
from typing import Literal

from pydantic import Field

from tieout_contracts.analyses import Band, Checklist, Coaching, Item, Runway, Stamp, UnitEconomics
from tieout_contracts.base import Contract, FileRef, Message, Outcome, Request, digest_of
from tieout_contracts.company import Company
from tieout_contracts.corrections import Corrections, Editing
from tieout_contracts.excerpts import Excerpt
from tieout_contracts.exchange import DeckReview, RunwayExport, Sizing, UnitEconomicsExport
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
    agrees: bool | None = Field(
        default=None,
        description="The room's own verdict, which allows for rounding and tense; null means judge by the gap.",
    )


class ReviewRequest(Request):
    to = ("extractor",)
    kind: Literal["review"] = "review"
    model: FileRef
    company: Company = Field(default_factory=Company)
    inputs: Inputs | None = Field(default=None, description="Another extractor's reading, checked like our own.")
    deck: tuple[DeckFigure, ...] | None = Field(default=None, description="Null when there is no deck.")
    corrections: Corrections | FileRef | None = Field(default=None, description="As the review page saves them.")
    scale: float | None = Field(default=None, gt=0, le=1e12, description="1000 if the model's money is in thousands.")
    use: dict[str, str] = Field(default_factory=dict, description="For a series, the range to read it from.")
    review_page: bool = Field(default=False, description="Fill in `editing` even when the gate is clear.")
    sizing: Sizing | FileRef | None = None
    deck_review: DeckReview | FileRef | None = None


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
    values_only: bool = Field(default=False, description="No formula could be read, so none was audited.")
    sensitivity: Sensitivity | None = None
    deck: tuple[DeckFigure, ...] | None = None
    deck_findings: tuple[str, ...] = Field(default=(), description="What an imported deck review found in finance.")
    corrections: Corrections | None = Field(default=None, description="Those that were applied.")
    position: Position | None
    gate: Gate
    editing: Editing | None = None

    def stamp(self) -> Stamp:
        # Without defaults, a key that a later version adds leaves a saved report's stamp as it was.
        stamped = {"model", "inputs", "findings", "deck", "corrections", "position"}
        content = self.model_dump(mode="json", include=stamped, exclude_defaults=True)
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
    planning_runway: str | None = Field(default=None, description="The shorter of base and plan.")
    blocking_errors: int = Field(default=0, description="Formula errors that reach revenue or cash.")
    shortfalls: tuple[str, ...]
    deck_findings: tuple[str, ...] = ()


class Report(Dossier):
    """The analyses are null when the gate holds."""

    checklist: Checklist | None = None
    unit_economics: UnitEconomics | None = None
    runway: Runway | None = None
    coaching: Coaching | None = None
    excerpts: dict[str, Excerpt] = Field(default_factory=dict, description="By sheet.")

    @property
    def title(self) -> str:
        return (self.position and self.position.company.name) or self.inputs.company_name or self.model.name

    @property
    def outcome(self) -> Outcome:
        if not self.checklist:
            return "needs_input"
        sound = self.checklist.overall in ("strong", "solid") and not any(f.blocks for f in self.findings)
        return "passed" if sound else "failed"


REQUEST, RESULT = ReviewRequest, Report
EXPORTS = {"report.json": Report, "unit_economics.json": UnitEconomicsExport, "runway.json": RunwayExport}
