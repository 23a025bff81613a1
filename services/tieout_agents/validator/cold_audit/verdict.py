"""The cold audit from end to end: the guard, the tie-out, the rules and the kickback."""

from collections.abc import Iterable

from pydantic import ValidationError

from tieout_agents.validator.cold_audit.notes import AGREES, PIPELINE, hand_offs, non_numbers, on_rules, on_tie_out
from tieout_agents.validator.cold_audit.payload import FIELDS, Extraction, outputs_in
from tieout_agents.validator.cold_audit.tying import filed_figures, tie_out
from tieout_agents.validator.filings.citation import NotInFile, latest_annual, locate
from tieout_agents.validator.filings.reading import open_filings
from tieout_contracts.audits.validate import AuditNote, Citation, Source, TieOut, ValidateRequest, ValidateResult
from tieout_contracts.base import FileRef, explain
from tieout_contracts.events import Finished
from tieout_shared.agent import Run

INCOMPLETE = ValidateResult(
    is_valid=False,
    audit_notes=(
        AuditNote(severity="error", field="input", issue="Combined payload missing or incomplete. Cannot audit."),
    ),
    kickback_to_agent="Coordinator",
)
NOTHING_TIES = "No figure ties to the cited filing and period, so it may be the wrong one."


def verdict(request: ValidateRequest, run: Run) -> Finished:
    if request.describe and request.filing:
        return describe(request.describe, request.filing, run)
    outputs = outputs_in(request.payload)
    figures = outputs.get("FinancialExtractor", {})
    if not isinstance(figures, dict) or not all(outputs.get(agent) for agent in request.agents or PIPELINE):
        return Finished(outcome="failed", result=INCOMPLETE.model_dump(mode="json", exclude_unset=True))
    extraction = Extraction(figures)
    notes = [*non_numbers(extraction), *hand_offs(extraction, outputs)]
    if not request.filing:
        return conclude([*notes, *on_rules(extraction, [], None)])
    try:
        cited = locate(citation_in(outputs.get("FilingRetrieval")), open_filings(request.filing, run))
    except NotInFile as fault:
        return conclude([on_retrieval(fault.field, fault.issue), *notes, *on_rules(extraction, [], None)])
    ties = [tie_out(field, FIELDS[field], value, cited) for field, value in extraction.numbers.items()]
    # Figures that are all text say nothing of the filing.
    if (ties or not notes) and not any(tie.status in AGREES for tie in ties):
        notes.insert(0, on_retrieval("filing", NOTHING_TIES))
    notes += [*(note for tie in ties for note in on_tie_out(tie)), *on_rules(extraction, ties, cited)]
    return conclude(notes, cited.source(request.filing.name), ties)


def describe(citation: Citation, file: FileRef, run: Run) -> Finished:
    filings = open_filings(file, run)
    try:
        cited = locate(latest_annual(citation, filings), filings)
    except NotInFile as fault:
        return conclude([on_retrieval(fault.field, fault.issue)])
    return conclude([], cited.source(file.name), filed_figures(cited))


def citation_in(output: object) -> Citation:
    try:
        return Citation.model_validate(output if isinstance(output, dict) else {})
    except ValidationError as error:
        raise NotInFile(str(error.errors()[0]["loc"][0]), f"The citation is not valid. {explain(error)}.") from error


def on_retrieval(field: str, issue: str) -> AuditNote:
    return AuditNote(severity="error", field=field, issue=issue, agent="FilingRetrieval")


def conclude(notes: list[AuditNote], source: Source | None = None, ties: Iterable[TieOut] = ()) -> Finished:
    at_fault = {note.agent for note in notes if note.severity == "error"}
    result = ValidateResult(
        is_valid=not at_fault,
        audit_notes=tuple(sorted(notes, key=lambda note: note.severity)),
        kickback_to_agent=next((agent for agent in PIPELINE if agent in at_fault), None),
        source=source,
        tie_outs=tuple(ties),
    )
    return Finished.judging(result, passed=result.is_valid)
