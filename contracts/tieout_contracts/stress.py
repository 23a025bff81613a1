"""How the model's own formulas respond when an assumption moves."""

from tieout_contracts.base import Contract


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
