"""What a founder changes, or lets through, after reading the review page."""

from typing import Annotated, Literal

from pydantic import AwareDatetime, Field, JsonValue, StringConstraints

from tieout_contracts.base import Contract, Digest
from tieout_contracts.company import Company, Stated
from tieout_contracts.gate import Choice

Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]


class Change(Stated):
    path: str = Field(description="Such as `scale`, `series.revenue`, `series.cash.2027-03` or `company.burn`.")
    old: JsonValue
    new: JsonValue


class Override(Stated):
    """Lets one critical issue through, for as long as its figure stays within 20% of `value`."""

    code: str
    field: str
    value: float | None = None
    reason: Words
    reviewer: Words
    time: AwareDatetime


class Corrections(Stated):
    schema_version: Literal[1] = 1
    base_hash: Digest = Field(description="The SHA-256 digest of the model that these were made for.")
    changes: tuple[Change, ...] = Field(default=(), max_length=10_000)
    overrides: tuple[Override, ...] = Field(default=(), max_length=1000)


class Editing(Contract):
    """What the review page needs beyond the report."""

    company: Company = Field(description="As the founder gave it, with nothing inferred.")
    lines: tuple[Choice, ...] = Field(description="The model's labelled lines, to choose a series from.")
