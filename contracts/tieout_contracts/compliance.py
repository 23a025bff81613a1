"""What the classifiers and analyzers of marketing copy report, whether ours or another system's."""

from typing import Literal

from pydantic import ConfigDict, Field

from tieout_contracts.base import Contract

Audience = Literal["retail", "accredited", "institutional"]
FirmType = Literal["broker_dealer", "adviser", "issuer", "dual"]
Channel = Literal["social", "email", "website", "pitchbook", "factsheet", "presentation", "other"]
OfferingType = Literal["registered_fund", "private_fund", "506b", "506c", "reg_cf", "none"]
Level = Literal["MINIMAL", "LIGHT", "MODERATE", "COMPREHENSIVE"]
Tier = Literal["MINIMAL", "LOW", "MODERATE", "HIGH", "VERY_HIGH"]
Mark = Literal["performance", "yields", "projections", "rankings", "comparisons", "testimonials", "risk_wording"]
Grade = Literal["HIGH", "MEDIUM", "LOW"]
Trigger = Literal["E1", "E2", "E3", "E4", "E5", "E6"]
Disclosure = Literal[
    "eligibility",
    "verification",
    "registration",
    "loss",
    "total_loss",
    "specific_risks",
    "borrowing",
    "options",
    "money_fund",
    "liquidity",
    "past_performance",
    "fund_performance",
    "periods",
    "assumptions",
    "net_results",
    "fees",
    "typical_results",
    "speaker",
    "rating",
    "prospectus",
]
"""In the order in which they are printed."""

TRIGGERS: dict[str, Trigger] = {"P1": "E1", "P2": "E1", "P3": "E2", "C1": "E2", "F1": "E3", "S1": "E4", "D1": "E6"}
"""The checks whose HIGH findings always escalate."""


class RequestType(Contract):
    audience: Audience = "retail"
    firm_type: FirmType | Literal["unknown"] = "unknown"
    channel: Channel = "other"
    offering_type: OfferingType = "none"
    promotes: bool = Field(description="Whether an investment is promoted, not merely listed or explained.")
    note: str = Field(default="", description="The covering note. It supplies facts, never disclosure.")


class ContentComplexity(Contract):
    level: Level
    words: int = Field(ge=0)
    marks: tuple[Mark, ...]


class AssetClass(Contract):
    tier: Tier
    assets: tuple[str, ...] = Field(description="`hedge_fund` and `private_placement` call for their analyzers.")


class CopyFinding(Contract):
    check: str = Field(min_length=1)
    severity: Grade
    message: str
    rule: str
    fix: str
    quote: str = ""
    span: tuple[int, int] | None = Field(default=None, description="Where `quote` stands in the result's `text`.")
    page: int | None = None
    missing: tuple[Disclosure, ...] = ()
    trigger: Trigger | None = None
    defect: str | None = Field(default=None, description="Findings that name the same defect count once.")
    source: Literal["rules", "claude"] = "rules"
    lowered: str | None = Field(default=None, description="Why Claude lowered the severity.")

    @property
    def escalates(self) -> Trigger | None:
        return self.trigger or (TRIGGERS.get(self.check) if self.severity == "HIGH" else None)


class CheckableClaim(Contract):
    quote: str
    evidence: str = Field(description="What would substantiate it.")
    page: int | None = None


class AnalyzerReport(Contract):
    findings: tuple[CopyFinding, ...]
    claims: tuple[CheckableClaim, ...] = ()


class Recordkeeping(Contract):
    communication_type: str | None = None
    requires_principal_approval: bool | None = None
    requires_pre_use_filing: bool | None = None
    filing_category: str | None = None
    retention_period_years: int | None = None
    special_requirements: tuple[str, ...] | None = None


class CopyAnalyses(Contract):
    """Null where a classifier or analyzer did not run. An unknown name is refused, lest its findings be lost."""

    model_config = ConfigDict(extra="forbid")

    classify_request_type: RequestType | None = None
    classify_content_complexity: ContentComplexity | None = None
    classify_asset_class: AssetClass | None = None
    analyze_prohibited_statements: AnalyzerReport | None = None
    analyze_performance_claims: AnalyzerReport | None = None
    analyze_risk_disclosures: AnalyzerReport | None = None
    analyze_testimonials: AnalyzerReport | None = None
    analyze_communications_standards: AnalyzerReport | None = None
    analyze_hedge_fund_disclosures: AnalyzerReport | None = None
    analyze_private_placement_disclosures: AnalyzerReport | None = None
    analyze_recordkeeping: Recordkeeping | None = None

    def due(self) -> list[str]:
        """What should run. Without all three classifiers, nothing can be ruled out."""
        request, content, assets = (
            self.classify_request_type,
            self.classify_content_complexity,
            self.classify_asset_class,
        )
        if not (request and content and assets):
            return list(type(self).model_fields)
        marks = set(content.marks)
        exempt = request.offering_type not in ("registered_fund", "none") or "private_placement" in assets.assets
        applies = {
            "analyze_performance_claims": content.words > 150
            or bool(marks & {"performance", "yields", "projections", "rankings"}),
            "analyze_risk_disclosures": request.promotes,
            "analyze_testimonials": content.words > 400 or "testimonials" in marks,
            "analyze_hedge_fund_disclosures": request.promotes and "hedge_fund" in assets.assets,
            "analyze_private_placement_disclosures": request.promotes and exempt,
        }
        return [name for name in type(self).model_fields if applies.get(name, True)]

    def reports(self) -> list[AnalyzerReport]:
        return [output for _, output in self if isinstance(output, AnalyzerReport)]
