from collections.abc import Iterator

from tieout_agents.compliance_synthesizer.decision import by_severity, decide, merge
from tieout_agents.compliance_synthesizer.remedies import described, disclosure_block, quoted, required_edit
from tieout_contracts.audits.comply import ComplyResult, CopyScreened
from tieout_contracts.compliance import CopyFinding, Grade, Recordkeeping
from tieout_contracts.events import Finished
from tieout_shared.agent import Agent, Run


def incomplete(message: str, fix: str) -> CopyFinding:
    return CopyFinding(check="INCOMPLETE", severity="MEDIUM", message=message, rule="Product policy", fix=fix)


def gaps(screened: CopyScreened) -> Iterator[CopyFinding]:
    """What was not screened must never look like a pass."""
    if absent := ", ".join(name for name in screened.analyses.due() if getattr(screened.analyses, name) is None):
        yield incomplete(f"There is no result from {absent}.", "Run what is missing, and submit the analyses again.")
    if pages := ", ".join(map(str, screened.unread_pages)):
        yield incomplete(
            f"These pages are pictures with no text: {pages}.", "Read them yourself, or supply their text."
        )


def synthesize(screened: CopyScreened, run: Run) -> Iterator[Finished]:
    analyses = screened.analyses
    findings = by_severity(
        [*(finding for report in analyses.reports() for finding in report.findings), *gaps(screened)]
    )
    claims = tuple(claim for report in analyses.reports() for claim in report.claims)
    issues = merge(findings)
    decision = decide(issues)
    content, assets = analyses.classify_content_complexity, analyses.classify_asset_class

    def graded(severity: Grade) -> tuple[str, ...]:
        return tuple(described(issue) for issue in issues if issue[0].severity == severity)

    result = ComplyResult(
        overall_risk=decision.risk,
        status=decision.status,
        high_severity_issues=graded("HIGH"),
        medium_severity_issues=graded("MEDIUM"),
        low_severity_issues=graded("LOW"),
        required_edits=tuple(required_edit(issue) for issue in issues if issue[0].severity != "LOW"),
        required_disclosures=disclosure_block(findings),
        substantiation_needed=tuple(f"{quoted(claim.quote)} needs {claim.evidence}." for claim in claims),
        escalation_required=decision.status == "ESCALATION REQUIRED",
        escalation_reason=decision.reason,
        recordkeeping_metadata=analyses.analyze_recordkeeping or Recordkeeping(),
        analyzers_run=tuple(name for name, output in analyses if output and name.startswith("analyze_")),
        complexity_classification=content.level if content else None,
        asset_complexity=assets.tier if assets else None,
        findings=tuple(findings),
        claims=claims,
        analyses=analyses,
        text=screened.text,
        notes=screened.notes,
    )
    yield Finished.judging(result, passed=decision.status == "ACCEPT")


AGENT: Agent = {CopyScreened: synthesize}
