"""What the founder tells us about the company. Everything is optional."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, ConfigDict, Field

from tieout_contracts.base import Contract
from tieout_contracts.inputs import Hire, Month

Stage = Literal["pre-seed", "seed", "series-a", "series-b", "later"]
RevenueModel = Literal[
    "saas-plg",
    "saas-sales-led",
    "annual-contracts",
    "usage-based",
    "ai-native",
    "marketplace",
    "transactional-fintech",
    "hardware",
    "hardware-subscription",
    "consumer-subscription",
    "retail",
    "other",
]
Trait = Literal["multi-currency", "multi-entity", "multi-market", "annual-contracts", "ai-powered"]
MonthOfDate = Annotated[Month, BeforeValidator(lambda value: str(value)[:7])]

SAAS: tuple[RevenueModel, ...] = ("saas-plg", "saas-sales-led", "annual-contracts")


class Stated(Contract):
    # A misspelt key must not pass for an answer that was never given.
    model_config = ConfigDict(extra="forbid")


class Raise(Stated):
    amount: float = Field(gt=0)
    close: MonthOfDate | None = None
    pre_money: float | None = Field(default=None, gt=0)
    dilution: float | None = Field(default=None, ge=0, le=1)
    milestones: tuple[str, ...] = ()
    target_runway: int = Field(default=24, gt=0)


class Grant(Stated):
    amount: float = Field(gt=0)
    start: MonthOfDate
    months: int = Field(default=12, gt=0)
    royalty: float = Field(default=0, ge=0, le=1, description="Share of revenue repaid, up to the amount.")


class Milestone(Stated):
    series: str
    target: float
    by: MonthOfDate


class ScenarioSpec(Stated):
    name: str
    growth: float = Field(gt=-1, le=1)
    cost_step: float = 0
    fx: float = 0


class Company(Stated):
    name: str | None = None
    stage: Stage | None = None
    revenue_model: RevenueModel | None = None
    geography: str | None = None
    traits: tuple[Trait, ...] = ()
    format: Literal["spreadsheet", "partial", "deck", "conversational"] = "spreadsheet"
    confidence: Literal["exact", "mixed", "estimated"] = "exact"
    cash: float | None = None
    cash_date: MonthOfDate | None = None
    burn: float | None = Field(default=None, description="Net monthly burn; positive is an outflow.")
    debt: float | None = Field(default=None, ge=0)
    debt_repayment: float | None = Field(default=None, gt=0, description="Paid each month until the debt is cleared.")
    usd_rate: float | None = Field(default=None, gt=0, description="US dollars for one unit of the model's currency.")
    foreign_cost_share: float | None = Field(default=None, ge=0, le=1)
    hires: tuple[Hire, ...] = ()
    fundraise: Raise | None = None
    grants: tuple[Grant, ...] = ()
    milestones: tuple[Milestone, ...] = ()
    scenarios: tuple[ScenarioSpec, ...] = ()
    benchmark_source: str | None = None
    ltv_cac_basis: Literal["observed", "assumed"] | None = None
