"""What the formula audit reports."""

from typing import Literal

from pydantic import Field

from tieout_contracts.base import Contract

Category = Literal["formula", "hardcode", "error_value", "statement", "style"]
Severity = Literal["error", "warning", "info"]


class Finding(Contract):
    code: str
    category: Category
    severity: Severity
    cells: tuple[str, ...] = Field(description="The cells to fix.")
    message: str
    fix: str | None = None
    reaches: tuple[str, ...] = Field(default=(), description="Which of revenue and cash depend on these cells.")

    @property
    def blocks(self) -> bool:
        return self.severity == "error" and bool(self.reaches)
