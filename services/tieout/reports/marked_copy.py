"""A screened piece with its passages marked."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from tieout_contracts.audits.comply import ComplyResult
lazy from tieout.reports.rendering import render

PAGE = "report.html"
TONES = {"CRITICAL": "bad", "HIGH": "bad", "MEDIUM": "warn", "LOW": "quiet", "ACCEPT": "good"}


class Stretch(NamedTuple):
    """Text under one set of marks."""

    text: str
    tone: str | None
    ends: list[int]
    """The numbers of the findings whose passages end here."""


def stretches(result: ComplyResult) -> Iterator[Stretch]:
    """Where passages overlap, the most severe finding, which has the lowest number, gives the colour."""
    starts: dict[int, list[int]] = {}
    ends: dict[int, list[int]] = {}
    for number, finding in enumerate(result.findings, 1):
        if finding.span and result.text:
            starts.setdefault(finding.span[0], []).append(number)
            ends.setdefault(finding.span[1], []).append(number)
    marking: set[int] = set()
    for start, end in pairwise(sorted({0, len(result.text), *starts, *ends})):
        marking = (marking | set(starts.get(start, ()))) - set(ends.get(start, ()))
        tone = TONES[result.findings[min(marking) - 1].severity] if marking else None
        yield Stretch(result.text[start:end].replace("\f", "\n\n"), tone, ends.get(end, []))


def verdict_tone(result: ComplyResult) -> str:
    return TONES.get(result.status) or TONES[result.overall_risk]


def facts(result: ComplyResult) -> str:
    """What the screen took the piece to be, so that the approver can correct it."""
    if not (request := result.analyses.classify_request_type):
        return ""
    taken: dict[str, str] = {"Firm": request.firm_type, "audience": request.audience, "channel": request.channel}
    taken |= {"offering": request.offering_type, "asset tier": (result.asset_complexity or "unknown").lower()}
    return " · ".join(f"{name}: {value.replace('_', ' ')}" for name, value in taken.items())


def duties(result: ComplyResult) -> list[str]:
    records = result.recordkeeping_metadata
    lines = [
        records.communication_type and f"Type: {records.communication_type}.",
        records.requires_principal_approval and "A principal must approve it before use.",
        records.filing_category and f"Filing: {records.filing_category}.",
        *(records.special_requirements or ()),
    ]
    return [line for line in lines if isinstance(line, str)]


def remarks(result: ComplyResult) -> list[str]:
    request = result.analyses.classify_request_type
    note = [f"Read as a covering note, not as copy: {request.note}"] if request and request.note else []
    return [*note, *result.notes]


def files_of(result: ComplyResult, title: str) -> dict[str, str]:
    parts = {"stretches": stretches, "facts": facts, "duties": duties, "remarks": remarks}
    context = {name: part(result) for name, part in parts.items()}
    page = render("comply.html.j2", title=title, result=result, tones=TONES, verdict=verdict_tone(result), **context)
    return {PAGE: page, "report.json": result.model_dump_json(indent=1)}
