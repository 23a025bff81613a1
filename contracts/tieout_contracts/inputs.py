"""What was read from a financial model, each value with its cell."""

from typing import Annotated, Literal

from pydantic import Field

from tieout_contracts.base import Contract

Periodicity = Literal["monthly", "quarterly", "half-yearly", "annual"]
Month = Annotated[str, Field(pattern=r"^\d{4}-(0[1-9]|1[0-2])$")]


class Point(Contract):
    period: str = Field(description="2027-03, 2027-Q1, 2027-H1 or 2027; M3, Q1, H1 or Y1 in a model with no dates.")
    value: float = Field(description="In whole units of the currency. Costs are positive.")
    cell: str | None = Field(description="Null for a derived point.")
    sources: tuple[str, ...] = Field(default=(), description="The cells that a derived point adds up.")
    actual: bool = False
    stated: bool = Field(default=False, description="The founder gave this value in place of the cell's.")

    @property
    def cells(self) -> tuple[str, ...]:
        return (self.cell,) if self.cell else self.sources


class Series(Contract):
    label: str
    points: tuple[Point, ...]
    later: tuple[Point, ...] = Field(default=(), description="Quarters or years that carry on past the last point.")


class Fact(Contract):
    """A single number beside its label, such as a price or a stated payback."""

    label: str
    value: float
    cell: str
    stated: bool = Field(default=False, description="The founder gave this value in place of the cell's.")


class Hire(Contract):
    role: str
    count: float = 1
    start: Month
    annual_salary: float
    burden: float = 0
    cells: tuple[str, ...] = ()


class Inputs(Contract):
    periodicity: Periodicity | None = None
    scale: float = 1
    currency: str | None = None
    company_name: str | None = None
    recalculated: bool = Field(default=False, description="The file held no saved results, so we computed them.")
    series: dict[str, Series] = Field(default_factory=dict)
    facts: dict[str, Fact] = Field(default_factory=dict)
    hires: tuple[Hire, ...] = ()
    notes: tuple[str, ...] = Field(default=(), description="What a reader should know about how these were read.")
