"""whatif: set some cells, and recalculate a model through its own formulas."""

from typing import Literal

from pydantic import Field

from tieout_contracts.base import Contract, FileRef, Message, Request
from tieout_contracts.inputs import Inputs
from tieout_contracts.stress import Change, Impact, Sensitivity


class WhatifRequest(Request):
    to = ("extractor",)
    kind: Literal["whatif"] = "whatif"
    model: FileRef
    set: dict[str, float] = Field(default_factory=dict, max_length=1000, description="New values, by cell.")
    watch: tuple[str, ...] = Field(default=(), max_length=10_000, description="Other cells to report.")


class WhatifExtracted(Message):
    to = ("formula_auditor",)
    request: WhatifRequest
    inputs: Inputs


class CellChange(Change):
    cell: str
    label: str | None = None


class WhatifResult(Contract):
    currency: str | None = None
    set: tuple[CellChange, ...] = ()
    watched: tuple[CellChange, ...] = ()
    impact: Impact | None = None
    sensitivity: Sensitivity | None = Field(default=None, description="Given when the request sets no cell.")
    notes: tuple[str, ...] = ()


REQUEST, RESULT = WhatifRequest, WhatifResult
