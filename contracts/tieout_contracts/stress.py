"""How the model's own formulas respond when a cell changes."""

from pydantic import Field

from tieout_contracts.base import Contract


class Change(Contract):
    before: float
    after: float

    @property
    def amount(self) -> float:
        return self.after - self.before


class RunwayChange(Contract):
    """Months on the model's own plan; null when cash outlasts the horizon."""

    before: float | None
    after: float | None


class Impact(Contract):
    """What a change does to the outputs. One that the model lacks, or that we cannot reproduce, is null."""

    revenue: Change | None = Field(default=None, description="Summed over all periods.")
    closing_cash: Change | None = Field(default=None, description="At the end of the last period.")
    lowest_cash: Change | None = Field(default=None, description="On the plan, without financing that has not closed.")
    runway: RunwayChange | None = None

    @property
    def moves(self) -> bool:
        changes = (self.revenue, self.closing_cash, self.lowest_cash, self.runway)
        return any(change.before != change.after for change in changes if change)


class Effect(Contract):
    """The model's outputs with one assumption set to `value`."""

    value: float
    runway_months: float | None
    lowest_cash: float


class Driver(Contract):
    cell: str
    label: str
    value: float
    down: Effect
    up: Effect


class Sensitivity(Contract):
    runway_months: float | None = None
    lowest_cash: float | None = None
    drivers: tuple[Driver, ...] = ()
    """The strongest first."""
    note: str | None = None
    """Why there are no drivers, or what limits them."""
