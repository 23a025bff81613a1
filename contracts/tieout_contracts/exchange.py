"""Files that other tools give to a review, and files that a review gives to them."""

from datetime import date
from typing import Literal, Self

from pydantic import Field, model_validator

from tieout_contracts.analyses import Metric, RunwayForecast, Shortfall, Stamp
from tieout_contracts.base import Contract, FileRef
from tieout_contracts.company import RevenueModel, Stage
from tieout_contracts.inputs import Month


class Import(Contract):
    """Keys that we do not use are ignored."""

    company: str
    currency: str = Field(description="An ISO 4217 code.")


class Market(Contract):
    value: float = Field(gt=0, description="Yearly, in whole units of the currency.")


class Estimate(Contract):
    som: Market = Field(description="The serviceable obtainable market.")


class Sizing(Import):
    """sizing.json, from a market sizing."""

    top_down: Estimate | None = None
    bottom_up: Estimate | None = None

    @model_validator(mode="after")
    def has_an_estimate(self) -> Self:
        if not (self.top_down or self.bottom_up):
            raise ValueError("top_down or bottom_up is required")
        return self


class DeckItem(Contract):
    category: str
    status: str
    evidence: str = ""


class DeckClaim(Contract):
    text: str
    metric: str = Field(description="The name of a series or a metric, such as `arr` or `gross_margin`.")
    value: float
    period: str | None = Field(default=None, description="2027-03, 2027-Q1 or 2027; null for the current figure.")


class DeckReview(Import):
    """checklist.json, from a review of the pitch deck."""

    items: tuple[DeckItem, ...] = ()
    claims: tuple[DeckClaim, ...] = Field(default=(), max_length=1000)


class Export(Contract):
    """Within one `schema_version`, keys are added and never removed or redefined."""

    schema_version: Literal[1] = 1
    stamp: Stamp
    as_of: date
    model: FileRef
    company: str | None
    stage: Stage
    revenue_model: RevenueModel
    currency: str | None
    basis: Literal["actual", "plan"]
    balance_month: Month
    shortfall: tuple[Shortfall, ...]


class UnitEconomicsExport(Export):
    """unit_economics.json."""

    metrics: tuple[Metric, ...]


class RunwayExport(RunwayForecast, Export):
    """runway.json."""
