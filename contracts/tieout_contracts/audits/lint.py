"""lint: audit a model's formulas."""

from typing import Literal

from pydantic import Field

from tieout_contracts.base import Contract, FileRef, Message, Request
from tieout_contracts.findings import Finding
from tieout_contracts.inputs import Inputs


class LintRequest(Request):
    to = ("extractor",)
    kind: Literal["lint"] = "lint"
    model: FileRef
    select: tuple[str, ...] = Field(default=(), description="Rule codes, or their beginnings. Empty means all.")
    ignore: tuple[str, ...] = ()


class LintExtracted(Message):
    to = ("formula_auditor",)
    request: LintRequest
    inputs: Inputs


class LintResult(Contract):
    findings: tuple[Finding, ...]
    currency: str | None = None
    notes: tuple[str, ...] = Field(default=(), description="What could not be checked, and why.")


REQUEST, RESULT = LintRequest, LintResult
