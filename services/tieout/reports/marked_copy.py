"""A screened piece with its passages marked, in the terminal and as a page."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from rich.padding import Padding
from rich.text import Text

from tieout.terminal import console
from tieout_contracts.audits.comply import ComplyResult
from tieout_contracts.base import Reply
from tieout_contracts.compliance import CopyFinding
lazy from tieout.reports.rendering import render
lazy from tieout.reports.saving import save, set_aside

PAGE = "report.html"
TONES = {"CRITICAL": "bad", "HIGH": "bad", "MEDIUM": "warn", "LOW": "quiet", "ACCEPT": "good"}
COLOURS = {"bad": "red", "warn": "yellow", "quiet": "blue", "good": "green"}
LONGEST_SHOWN_WHOLE = 4000
CONTEXT = 120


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


def marked(result: ComplyResult) -> Text:
    """Long copy is cut down to its marked passages and the words around them."""
    text = Text()
    for stretch in stretches(result):
        words = stretch.text
        if not stretch.tone and len(result.text) > LONGEST_SHOWN_WHOLE and len(words) > 3 * CONTEXT:
            words = f"{words[:CONTEXT]} […]\n[…] {words[-CONTEXT:]}"
        text.append(words, f"underline {COLOURS[stretch.tone]}" if stretch.tone else "")
        text.append("".join(f"[{number}]" for number in stretch.ends), "bold")
    return text


def entry(number: int, finding: CopyFinding) -> Text:
    place = f", page {finding.page}" if finding.page else ""
    source = ", from Claude" if finding.source == "claude" else ""
    return Text.assemble(
        (f"[{number}] {finding.severity} {finding.check}{place}{source}", f"bold {COLOURS[TONES[finding.severity]]}"),
        f" {finding.message}\n",
        f"Lowered by Claude: {finding.lowered}\n" if finding.lowered else "",
        f"Fix: {finding.fix}\n",
        (finding.rule, "dim"),
    )


def show(result: ComplyResult, folder: Path | None) -> None:
    out = console()
    out.print(Text(f"{result.status} · {result.overall_risk} risk", f"bold {COLOURS[verdict_tone(result)]}"))
    for line in filter(None, (result.escalation_reason, facts(result), *remarks(result))):
        out.print(line)
    sections: dict[str, list[Text] | list[str]] = {
        "Copy": [marked(result)] if result.text else [],
        "Findings": [entry(number, finding) for number, finding in enumerate(result.findings, 1)],
        "Disclosures to add": [result.required_disclosures] if result.required_disclosures else [],
        "Claims to substantiate": list(result.substantiation_needed),
        "Recordkeeping": duties(result),
    }
    for title, items in sections.items():
        if items:
            out.print(Text(f"\n{title}", "bold"))
        for item in items:
            out.print(Padding(item, (0, 0, 0, 2), expand=False))
    out.print(f"\n{result.notice}" + (f" The page is {folder / PAGE}." if folder else ""))


def save_reply(reply: Reply, title: str, folder: Path) -> None:
    if reply.result is None:
        set_aside(folder)
        return
    result = ComplyResult.model_validate(reply.result)
    parts = {
        "stretches": stretches(result),
        "facts": facts(result),
        "duties": duties(result),
        "remarks": remarks(result),
    }
    page = render("comply.html.j2", title=title, result=result, tones=TONES, verdict=verdict_tone(result), **parts)
    save({PAGE: page, "report.json": result.model_dump_json(indent=1)}, folder)
