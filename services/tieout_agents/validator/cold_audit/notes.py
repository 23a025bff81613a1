"""Turns what the rules and the tie-out found into notes against an agent."""

from collections.abc import Iterator
from typing import Literal, get_args

from tieout_agents.validator.cold_audit.numbers import is_rounding, written
from tieout_agents.validator.cold_audit.payload import FIELDS, Extraction, is_number, quoted
from tieout_agents.validator.cold_audit.rules import Breach, breaches
from tieout_agents.validator.filings.citation import Cited
from tieout_contracts.audits.validate import AuditNote, TieOut, Upstream
from tieout_contracts.base import Json

PIPELINE: tuple[Upstream, ...] = get_args(Upstream)
AGREES = ("tied", "rounded")


def on_extractor(severity: Literal["error", "warning"], field: str, issue: str) -> AuditNote:
    return AuditNote(severity=severity, field=field, issue=issue, agent="FinancialExtractor")


def non_numbers(extraction: Extraction) -> Iterator[AuditNote]:
    for field in FIELDS:
        if (value := extraction.raw.get(field)) is not None and not is_number(value):
            yield on_extractor("error", field, f"{quoted(value)} is not a usable number. Give a JSON number, or null.")


def hand_offs(extraction: Extraction, outputs: Json) -> Iterator[AuditNote]:
    """Deeper than an output's top level and its `inputs`, the same names stand for forecasts and peers."""
    for agent in PIPELINE:
        output = outputs.get(agent)
        for place in (
            (output, output.get("inputs")) if isinstance(output, dict) and output is not extraction.raw else ()
        ):
            for field, ours in extraction.numbers.items():
                theirs = place.get(field) if isinstance(place, dict) else None
                if theirs is not None and not agrees(theirs, ours):
                    shown = written(theirs) if is_number(theirs) else quoted(theirs)
                    issue = f"{agent} uses {shown}, but FinancialExtractor gave {written(ours)}."
                    yield AuditNote(severity="error", field=field, issue=issue, agent=agent)


def agrees(theirs: object, ours: float) -> bool:
    return is_number(theirs) and (is_rounding(theirs, ours) or is_rounding(ours, theirs))


def on_tie_out(tie: TieOut) -> Iterator[AuditNote]:
    if tie.status == "tied" or tie.value is None:
        return
    value = written(tie.value)
    filed = "" if tie.filed_value is None else f" The filing gives {written(tie.filed_value)} ({tie.tag})."
    if tie.status == "differs":
        cause = f" Likely cause: {tie.cause}." if tie.cause else ""
        yield on_extractor("error", tie.field, f"{value} is not as filed.{filed}{cause}")
    elif tie.status == "rounded":
        yield on_extractor("warning", tie.field, f"{value} is rounded.{filed}")
    else:
        yield on_extractor("warning", tie.field, f"{value} is unverified: {tie.cause}.{filed}")


def on_rules(extraction: Extraction, ties: list[TieOut], cited: Cited | None) -> Iterator[AuditNote]:
    if not cited:
        yield from (on_extractor(b.severity, b.fields[0], b.issue) for b in breaches(extraction, {}))
        return
    usual = {field: found[0] for field, figure in FIELDS.items() if (found := cited.lookup(figure)[1])}
    stated = {field: reading for field, reading in usual.items() if reading.settles and reading.value}
    status = {tie.field: tie.status for tie in ties}

    def is_as_filed(field: str) -> bool:
        """A figure that the filing does not state is rightly null or zero."""
        return status.get(field) in AGREES or (not extraction.raw.get(field) and field not in stated)

    def notes(breach: Breach) -> Iterator[AuditNote]:
        suspects = [field for field in breach.fields if not is_as_filed(field)]
        if not suspects:
            why = "That is as filed." if status.get(breach.fields[0]) in AGREES else "The filing states none."
            yield on_extractor("warning", breach.fields[0], f"{breach.issue} {why}")
        # A figure that differs has a note already, and accounts for the breach.
        elif all(status.get(field) != "differs" for field in suspects):
            for field in suspects:
                left_out = stated.get(field) if field not in status else None
                filed = f" The filing gives {written(left_out.value)} ({left_out.tag})." if left_out else ""
                yield on_extractor(breach.severity, field, breach.issue + filed)

    for breach in breaches(extraction, {field: reading.value for field, reading in usual.items()}):
        yield from notes(breach)
