"""The stop gate's verdict."""

from typing import Literal

from pydantic import Field

from tieout_contracts.base import Contract


class Choice(Contract):
    """A labelled line of the model that could stand for a series."""

    label: str
    cells: str = Field(description="Its range, such as `Model!B7:M7`.")


class Issue(Contract):
    code: str
    severity: Literal["error", "critical", "warning"]
    field: str
    message: str
    remedy: str
    cells: tuple[str, ...] = ()
    choices: tuple[Choice, ...] = Field(default=(), description="The rival lines, when the issue is which to read.")
    value: float | None = Field(default=None, description="The figure in doubt, to which an override is tied.")
    overridable: bool = False
    overridden: bool = Field(default=False, description="It was critical, and an override made it a warning.")

    @property
    def stops(self) -> bool:
        return self.severity != "warning"


class Gate(Contract):
    valid: bool
    has_critical_warnings: bool
    issues: tuple[Issue, ...]

    @property
    def is_clear(self) -> bool:
        return self.valid and not self.has_critical_warnings
