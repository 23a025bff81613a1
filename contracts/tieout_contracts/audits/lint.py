"""lint: audit a model's formulas."""

from typing import Literal

from tieout_contracts.base import Contract, FileRef, Message, Request
from tieout_contracts.findings import Finding
from tieout_contracts.inputs import Inputs


class LintRequest(Request):
    to = ("extractor",)
    kind: Literal["lint"] = "lint"
    model: FileRef


class LintExtracted(Message):
    to = ("formula_auditor",)
    request: LintRequest
    inputs: Inputs


class LintResult(Contract):
    findings: tuple[Finding, ...]


REQUEST, RESULT = LintRequest, LintResult
