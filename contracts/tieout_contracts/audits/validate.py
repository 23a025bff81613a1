"""validate: a cold audit of a research pipeline's output, tied to the filing that it cites."""

import json
from datetime import date
from decimal import Decimal
from typing import Literal, Self

from pydantic import ConfigDict, Field, field_validator, model_validator

from tieout_contracts.base import Contract, FileRef, Json, Request

Upstream = Literal[
    "FilingRetrieval", "FinancialExtractor", "NewsScout", "RiskAnalyst", "Forecaster", "OptionsStrategist"
]
"""The pipeline's agents, in the order in which they run."""


class Citation(Contract):
    """Which filing and period are meant. Any part may be null where the file leaves no doubt."""

    model_config = ConfigDict(str_strip_whitespace=True)

    accession: str | None = None
    period_start: date | None = None
    period_end: date | None = None
    currency: str | None = None


class ValidateRequest(Request):
    to = ("validator",)
    kind: Literal["validate"] = "validate"
    payload: Json | str | None = Field(default=None, description="An object, or text that holds one.")
    filing: FileRef | None = Field(default=None, description="SEC companyfacts JSON, inline XBRL or an XBRL instance.")
    agents: tuple[Upstream, ...] | None = Field(default=None, min_length=1, description="All six by default.")
    describe: Citation | None = Field(default=None, description="List the filing's figures, and audit no payload.")

    @field_validator("payload")
    @classmethod
    def spell_out_non_numbers(cls, payload: object) -> object:
        """JSON has no NaN, which would travel as null and look like a figure left out. It travels as "NaN"."""
        try:
            text = json.dumps(payload, default=lambda value: float(value) if isinstance(value, Decimal) else str(value))
        except (RecursionError, TypeError) as error:
            raise ValueError("it cannot be written as JSON") from error
        return json.loads(text, parse_constant=str)

    @model_validator(mode="after")
    def describes_a_filing_alone(self) -> Self:
        if self.describe and (self.payload is not None or not self.filing):
            raise ValueError("describe takes a filing and no payload")
        return self


class AuditNote(Contract):
    severity: Literal["error", "warning"]
    field: str
    issue: str
    agent: Upstream | None = Field(default=None, description="Whose output the note is about.")


class TieOut(Contract):
    """A figure beside the filing's. `filed` is the status where no figure was given to compare."""

    field: str
    status: Literal["tied", "rounded", "differs", "unverified", "filed"]
    value: float | None = None
    filed_value: float | None = None
    tag: str | None = Field(default=None, description="An XBRL tag, or a formula of tags.")
    definition: str | None = None
    period: str | None = Field(default=None, description="A date, or START/END.")
    cause: str | None = None
    other_versions: tuple[str, ...] = Field(default=(), description="Other filings that restate this figure.")


class Source(Citation):
    """What the figures were tied to."""

    file: str
    entity: str | None
    form: str | None


class ValidateResult(Contract):
    is_valid: bool
    audit_notes: tuple[AuditNote, ...]
    kickback_to_agent: Upstream | Literal["Coordinator"] | None
    source: Source | None = None
    tie_outs: tuple[TieOut, ...] = ()


REQUEST, RESULT = ValidateRequest, ValidateResult
