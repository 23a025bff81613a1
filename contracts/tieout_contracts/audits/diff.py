"""diff: what changed between two versions of a model."""

from typing import Literal

from pydantic import Field

from tieout_contracts.base import Contract, FileRef, Message, Request
from tieout_contracts.inputs import Inputs
from tieout_contracts.stress import Impact


class DiffRequest(Request):
    to = ("extractor",)
    kind: Literal["diff"] = "diff"
    old: FileRef
    new: FileRef


class DiffExtracted(Message):
    to = ("formula_auditor",)
    request: DiffRequest
    old: Inputs
    new: Inputs


class Edit(Contract):
    """One change, made in one cell or copied along a row."""

    kind: Literal["assumption", "formula", "text", "added", "removed"]
    where: str = Field(description="A cell, range, row, column or sheet of the new version; of the old, if removed.")
    label: str | None = None
    before: str | None = None
    after: str | None = None


class DiffResult(Contract):
    currency: str | None = None
    edits: tuple[Edit, ...]
    impact: Impact
    notes: tuple[str, ...] = ()


REQUEST, RESULT = DiffRequest, DiffResult
