"""Reads what the upstream agents wrote."""

import json
from dataclasses import dataclass
from typing import TypeGuard

from tieout_agents.validator.filings.definitions import FIGURES
from tieout_agents.validator.filings.facts import LARGEST_AMOUNT
from tieout_contracts.base import Json
from tieout_shared.claude import json_object_in

EQUITY, STAND_IN = "shareholders_equity", "total_equity"
FIELDS = {figure: figure for figure in FIGURES} | {STAND_IN: EQUITY}
"""The figure that each of the extractor's numeric fields is tied to."""


def unwrapped(output: object) -> object:
    """Language models wrap JSON in a code fence or in prose."""
    if isinstance(output, str):
        found = json_object_in(output)
        return output.strip() if found is None else found
    return output


def outputs_in(payload: Json | str | None) -> Json:
    outputs = unwrapped(payload)
    return {agent: unwrapped(output) for agent, output in outputs.items()} if isinstance(outputs, dict) else {}


def is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < LARGEST_AMOUNT


def quoted(value: object) -> str:
    """NaN reads the same whether it came as a number or spelt out."""
    text = json.dumps(value, ensure_ascii=False).strip('"')
    return f"“{text}”" if len(text) <= 40 else f"“{text[:39]}…”"


@dataclass(frozen=True)
class Extraction:
    """The FinancialExtractor's output."""

    raw: Json

    @property
    def numbers(self) -> dict[str, float]:
        return {field: float(value) for field in FIELDS if is_number(value := self.raw.get(field))}

    @property
    def equity_field(self) -> str:
        return STAND_IN if self.raw.get(EQUITY) is None and self.raw.get(STAND_IN) is not None else EQUITY

    @property
    def gaps(self) -> set[str]:
        """The fields that `data_gaps` names, alone or at the head of a remark."""
        gaps = self.raw.get("data_gaps") or []
        entries = gaps if isinstance(gaps, list | dict) else str(gaps).split(",")
        names = [str(entry.get("field") if isinstance(entry, dict) else entry) for entry in entries]
        return {word for name in names for word in name.lower().replace(":", " ").split()[:1]}
