"""comply: screen investment marketing for a human approver."""

from typing import Literal, Self

from pydantic import Field, model_validator

from tieout_contracts.base import Contract, FileRef, Message, Request
from tieout_contracts.compliance import (
    Audience,
    Channel,
    CheckableClaim,
    CopyAnalyses,
    CopyFinding,
    FirmType,
    Level,
    OfferingType,
    Recordkeeping,
    Tier,
)

OverallRisk = Literal["LOW", "MEDIUM", "HIGH", "CRITICAL"]
CopyStatus = Literal["ACCEPT", "NEEDS CHANGES", "REJECT", "ESCALATION REQUIRED"]


class ComplyRequest(Request):
    to = ("aggregator",)
    kind: Literal["comply"] = "comply"
    text: str | None = None
    document: FileRef | None = None
    analyses: CopyAnalyses | None = Field(default=None, description="Another system's, for the synthesizer alone.")
    audience: Audience | None = None
    firm_type: FirmType | None = None
    channel: Channel | None = None
    offering_type: OfferingType | None = None

    @model_validator(mode="after")
    def has_one_subject(self) -> Self:
        if [self.text, self.document, self.analyses].count(None) != 2:
            raise ValueError("give exactly one of text, document and analyses")
        return self

    def facts(self) -> dict[str, str]:
        """What the caller supplied, which outranks inference."""
        return self.model_dump(include={"audience", "firm_type", "channel", "offering_type"}, exclude_none=True)


class CopySubmitted(Message):
    to = ("screener",)
    request: ComplyRequest


class CopyScreened(Message):
    to = ("compliance_synthesizer",)
    analyses: CopyAnalyses
    text: str = ""
    notes: tuple[str, ...] = ()
    unread_pages: tuple[int, ...] = Field(default=(), description="Pictures with no text, which nothing screened.")


class RequiredEdit(Contract):
    edit: str
    rationale: str
    rule: str


class ComplyResult(Contract):
    overall_risk: OverallRisk
    status: CopyStatus
    high_severity_issues: tuple[str, ...]
    medium_severity_issues: tuple[str, ...]
    low_severity_issues: tuple[str, ...]
    required_edits: tuple[RequiredEdit, ...]
    required_disclosures: str
    substantiation_needed: tuple[str, ...]
    escalation_required: bool
    escalation_reason: str | None
    recordkeeping_metadata: Recordkeeping
    analyzers_run: tuple[str, ...]
    complexity_classification: Level | None
    asset_complexity: Tier | None
    findings: tuple[CopyFinding, ...] = Field(description="Before duplicates are merged, the most severe first.")
    claims: tuple[CheckableClaim, ...] = Field(description="`substantiation_needed`, with each claim's own words.")
    analyses: CopyAnalyses
    text: str = Field(description="The copy as it was read. A form feed ends each page but the last.")
    notes: tuple[str, ...]
    notice: str = "This is a screen for a human approver, not legal advice."


REQUEST, RESULT = ComplyRequest, ComplyResult
