"""Sets each figure beside the filing's."""

from collections.abc import Iterator
from typing import Any

from tieout_agents.validator.cold_audit.causes import Mismatch
from tieout_agents.validator.cold_audit.numbers import is_rounding, written
from tieout_agents.validator.filings.citation import Cited
from tieout_agents.validator.filings.definitions import FIGURES, Reading, readings
from tieout_agents.validator.filings.facts import Statement
from tieout_contracts.audits.validate import TieOut


def tie_out(field: str, figure: str, value: float, cited: Cited) -> TieOut:
    statement, filed = cited.lookup(figure)

    def result(status: str, reading: Reading | None, cause: str | None = None) -> TieOut:
        details = details_of(figure, reading, statement, cited) if reading else {}
        return TieOut.model_validate({"field": field, "status": status, "value": value, "cause": cause} | details)

    nearest = sorted(filed, key=lambda reading: abs(reading.value - value))
    if reading := next((reading for reading in nearest if reading.matches(value)), None):
        return result("tied", reading)
    if reading := next((reading for reading in filed if is_rounding(value, reading.value)), None):
        return result("rounded", reading)
    mismatch, usual = Mismatch(figure, value, statement, filed, cited.filings), filed[0] if filed else None
    if slip := next(mismatch.slips(), None):
        return result("differs", slip[1], slip[0])
    if cause := next(mismatch.mix_ups(), None):
        return result("differs", usual, cause)
    if tags := mismatch.kindred_sum():
        return result("unverified", usual, f"it equals {tags}, which is no usual definition")
    if (cause := next(mismatch.other_faults(), None)) or mismatch.settled:
        return result("differs", usual, cause)
    return result("unverified", usual, f"the file has no standard tag for {'the whole of ' if filed else ''}it")


def filed_figures(cited: Cited) -> Iterator[TieOut]:
    """The most usual definition of each figure that the filing supports."""
    for figure in FIGURES:
        statement, filed = cited.lookup(figure)
        if filed:
            yield TieOut(field=figure, status="filed", **details_of(figure, filed[0], statement, cited))


def details_of(figure: str, reading: Reading, statement: Statement, cited: Cited) -> dict[str, Any]:
    _, start, end = statement.at
    versions = [
        f"{other.filing.title} gives {written(theirs.value)}"
        for filing in cited.filings
        for other in filing.statements
        if other.at == statement.at
        for theirs in readings(figure, other)
        if theirs.tag == reading.tag
        and not reading.matches(theirs.value)
        and not is_rounding(theirs.value, reading.value)
    ]
    return {
        "filed_value": round(reading.value, 4),
        "tag": reading.tag,
        "definition": reading.definition,
        "period": str(end) if FIGURES[figure].get("balance") else f"{start}/{end}",
        "other_versions": tuple(versions),
    }
