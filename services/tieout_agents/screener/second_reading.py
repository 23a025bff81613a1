"""Claude reads the piece once for each analyzer that applies. Code checks each quotation, and sets each severity."""

from concurrent.futures import ThreadPoolExecutor
from typing import Literal

from pydantic import BaseModel

from tieout_agents.screener.analyzers import ANALYZERS
from tieout_agents.screener.piece import Fault, Piece
from tieout_agents.screener.prose import Span
from tieout_agents.screener.rulebook import policy
from tieout_agents.screener.screening import findings
from tieout_contracts.compliance import AnalyzerReport, CopyAnalyses, CopyFinding
from tieout_shared.agent import Run
from tieout_shared.claude import ClaudeUnavailable, ask, quoted_span

INSTRUCTIONS = """You help a compliance officer to screen US investment marketing. Apply only these checks:
{checks}

Under `findings`, add each real violation that `rule_findings` misses: the check's code, the offending words copied
exactly from `copy`, and one sentence saying why. For an omission, quote the claim that calls for the disclosure.
Leave ordinary marketing alone: puffery, negations, scams quoted as warnings, and aims worded as aims are acceptable.
Under `lowered`, list any of `rule_findings` whose words are harmless in context, by its index, with the reason."""


class Proposal(BaseModel):
    check: str
    quote: str
    reason: str


class Lowering(BaseModel):
    index: int
    severity: Literal["MEDIUM", "LOW"]
    reason: str


class SecondReading(BaseModel):
    findings: list[Proposal]
    lowered: list[Lowering]


def lowered(finding: CopyFinding, lowering: Lowering | None) -> CopyFinding:
    """Only a match of wording may be lowered: never a trigger or an omission, and never without a reason."""
    if not (lowering and lowering.reason.strip() and finding.quote) or finding.escalates or finding.missing:
        return finding
    if finding.severity in ("LOW", lowering.severity):
        return finding
    return finding.model_copy(update={"severity": lowering.severity, "lowered": lowering.reason})


def reread(name: str, report: AnalyzerReport, piece: Piece, run: Run) -> AnalyzerReport:
    checks = {code: check["finds"] for code, check in policy("checks").items() if code[0] == ANALYZERS[name].letter}
    material = {
        "copy": piece.prose.text,
        "facts": piece.request.to_json(),
        "rule_findings": [
            {"index": index, "check": found.check, "quote": found.quote} for index, found in enumerate(report.findings)
        ],
    }
    listed = "\n".join(f"{code}: {finds}" for code, finds in checks.items())
    answer = ask(run, SecondReading, INSTRUCTIONS.format(checks=listed), material, max_tokens=3000)
    # Copy that addresses its reviewer may have swayed this one.
    lowerings = {} if piece.prose.find("to_reviewer") else {lowering.index: lowering for lowering in answer.lowered}
    kept = [lowered(found, lowerings.get(index)) for index, found in enumerate(report.findings)]
    faults = [
        Fault(proposal.check, Span(*span), proposal.reason)
        for proposal in answer.findings
        if proposal.check in checks and (span := quoted_span(proposal.quote, piece.prose.text))
    ]
    known = {(found.check, found.span) for found in kept}
    added = [found for found in findings(faults, piece) if (found.check, found.span) not in known]
    return report.model_copy(
        update={"findings": (*kept, *(new.model_copy(update={"source": "claude"}) for new in added))}
    )


def with_claude(analyses: CopyAnalyses, piece: Piece, run: Run) -> tuple[CopyAnalyses, list[str]]:
    """The analyses, and a note for each analyzer whose rule-based result stands alone."""
    due = {name: report for name, report in analyses if isinstance(report, AnalyzerReport)}
    with ThreadPoolExecutor(len(due)) as pool:
        readings = {name: pool.submit(reread, name, report, piece, run) for name, report in due.items()}
    failures: dict[str, list[str]] = {}
    for name, reading in readings.items():
        try:
            due[name] = reading.result()
        except ClaudeUnavailable as cause:
            failures.setdefault(str(cause), []).append(name)
    notes = [f"{cause} The rule-based result stands for {', '.join(names)}." for cause, names in failures.items()]
    return analyses.model_copy(update=due), notes
