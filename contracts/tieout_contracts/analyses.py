"""What the three analysts and the coach produce."""

from typing import Literal

from pydantic import Field

from tieout_contracts.base import Contract, Digest, Message
from tieout_contracts.inputs import Month

Status = Literal["pass", "warn", "fail", "not_applicable"]
Band = Literal["strong", "solid", "needs_work", "major_revision"]
Rating = Literal["strong", "acceptable", "warning", "fail", "ungraded", "contextual", "not_applicable", "not_computed"]


class Stamp(Contract):
    """Ties an artifact to one run and to the inputs that passed its gate."""

    run_id: str
    inputs_digest: Digest


class Shortfall(Contract):
    lacks: str
    supply_with: str


class Artifact(Message):
    to = ("aggregator",)
    stamp: Stamp
    shortfall: tuple[Shortfall, ...] = ()
    notes: tuple[str, ...] = Field(default=(), description="Such as that Claude was asked, and gave no answer.")


class Item(Contract):
    id: str
    title: str
    status: Status
    evidence: str
    cells: tuple[str, ...] = ()
    fix: str | None = None
    needs_answer: bool = False


class Checklist(Artifact):
    items: tuple[Item, ...]
    score_pct: float
    overall: Band
    model_score_pct: float | None = Field(description="STRUCT and CASH items.")
    business_score_pct: float | None = Field(description="The other items.")
    unanswered: int


class Metric(Contract):
    name: str
    title: str
    unit: Literal["money", "ratio", "months", "percent"]
    value: float | None
    rating: Rating
    basis: Literal["actual", "plan"]
    how: str
    cells: tuple[str, ...] = ()
    limits: tuple[float, float, float] | None = Field(default=None, description="Strong, acceptable and warning.")
    stated: float | None = None
    discrepancy: bool = Field(default=False, description="The stated value is over 10% from ours.")
    note: str | None = None


class UnitEconomics(Artifact):
    metrics: tuple[Metric, ...]


class Scenario(Contract):
    name: str
    how: str
    months: float | None = Field(description="Null when cash lasts the 60 months.")
    default_alive: bool
    cash_out_month: Month | None
    decision_month: Month | None
    break_even_month: int | None
    lowest_cash: float
    cash: tuple[float, ...] = Field(description="Opening cash, then the close of each month.")


class PostRaise(Contract):
    amount: float
    close: Month
    months: float | None
    months_from_close: float | None
    funding_gap: float
    target_months: int
    target_met: bool


class CashCase(Contract):
    cash: float
    months: float | None


class RunwayForecast(Contract):
    opening_cash: float | None = None
    static_months: float | None = Field(default=None, description="Null when nothing is burnt, or with a shortfall.")
    planning_months: float | None = None
    risk: Literal["critical", "elevated", "moderate", "low"] | None = None
    scenarios: tuple[Scenario, ...] = ()
    min_growth_18_months: float | None = None
    min_growth_default_alive: float | None = None
    post_raise: PostRaise | None = None
    by_cash: tuple[CashCase, ...] = Field(default=(), description="Given when cash is not known.")


class Runway(Artifact, RunwayForecast):
    pass


class Coaching(Artifact):
    headline: str
    strengths: tuple[str, ...]
    best_fix: str
    investor_questions: tuple[str, ...]
    data_gaps: tuple[str, ...]
    author: Literal["code", "claude"] = "code"

    def sentences(self) -> tuple[str, ...]:
        return (self.headline, *self.strengths, self.best_fix, *self.investor_questions, *self.data_gaps)
