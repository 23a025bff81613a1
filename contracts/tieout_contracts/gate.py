"""The stop gate's verdict."""

from typing import Literal

from tieout_contracts.base import Contract


class Issue(Contract):
    code: str
    severity: Literal["error", "critical", "warning"]
    field: str
    message: str
    remedy: str
    cells: tuple[str, ...] = ()


class Gate(Contract):
    valid: bool
    has_critical_warnings: bool
    issues: tuple[Issue, ...]

    @property
    def is_clear(self) -> bool:
        return self.valid and not self.has_critical_warnings
