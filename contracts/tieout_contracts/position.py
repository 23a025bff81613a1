"""Where the company stands: the figures that all three analysts start from."""

from typing import Literal

from pydantic import Field

from tieout_contracts.base import Contract
from tieout_contracts.company import Company, RevenueModel, Stage
from tieout_contracts.inputs import Hire, Month


class Figure(Contract):
    """A number with its origin."""

    value: float
    origin: Literal["cell", "derived", "founder", "default"] = "derived"
    how: str = ""
    cells: tuple[str, ...] = ()


class PlanMonth(Contract):
    revenue: float
    cash_flow: float = Field(description="Net flow, without financing that has not closed.")


class Position(Contract):
    """Flows are monthly and rates are fractions. A figure that is not known is left out, never zero."""

    company: Company
    stage: Stage
    revenue_model: RevenueModel
    currency: str | None = None
    usd_rate: float | None = None
    basis: Literal["actual", "plan"]
    balance_month: Month
    figures: dict[str, Figure]
    plan: tuple[PlanMonth, ...] = ()
    hires: tuple[Hire, ...] = ()
    assumptions: tuple[str, ...] = Field(default=(), description="What was inferred or defaulted.")

    @property
    def opening_cash(self) -> float | None:
        """Net of debt, unless the debt is repaid month by month."""
        cash = self.value("cash")
        return cash if cash is None or self.company.debt_repayment else cash - (self.value("debt") or 0)

    def value(self, name: str) -> float | None:
        return self.figures[name].value if name in self.figures else None

    def in_usd(self, name: str) -> float | None:
        amount = self.value(name)
        return None if amount is None or self.usd_rate is None else amount * self.usd_rate

    def cells(self, *names: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(cell for name in names if name in self.figures for cell in self.figures[name].cells))
