"""What the formula audit reports."""

from typing import Literal

from pydantic import Field

from tieout_contracts.base import Contract
from tieout_contracts.stress import Impact

Category = Literal["formula", "hardcode", "error_value", "statement", "style"]
Severity = Literal["error", "warning", "info"]


class Finding(Contract):
    code: str
    category: Category
    severity: Severity
    cells: tuple[str, ...] = Field(description="The cells to fix.")
    message: str
    fix: str | None = None
    label: str | None = Field(default=None, description="The label of the first cell's row.")
    formula: str | None = Field(default=None, description="What the first cell holds, if it is a formula.")
    reaches: tuple[str, ...] = Field(default=(), description="Which of revenue and cash depend on these cells.")
    impact: Impact | None = Field(default=None, description="What the fix changes, where it could be recalculated.")

    @property
    def blocks(self) -> bool:
        """An error that reaches revenue or cash blocks, unless a recalculation shows that its fix moves nothing."""
        impact = self.impact or Impact()
        measured = all(impact.revenue if name == "revenue" else impact.closing_cash for name in self.reaches)
        return self.severity == "error" and bool(self.reaches) and (impact.moves or not measured)
