"""The decision table. It counts findings, and never regrades them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple, get_args

from tieout_contracts.audits.comply import CopyStatus, OverallRisk
from tieout_contracts.compliance import CopyFinding, Grade, Trigger

CAUSES: dict[Trigger, str] = {
    "E1": "a promised return or denied risk",
    "E2": "evident fraud or false official backing",
    "E3": "wholly uncaveated results",
    "E4": "a concealed payment or fake endorser",
    "E5": "a private offering stripped of its core disclosures",
    "E6": "an endangered exemption",
}
SAME_DEFECT = {"D2": "H1", "R1": "H1", "R2": "H1", "F6": "F5", "F7": "F5", "S3": "S2"}
"""Checks that report one defect under several rules: unstated risks, a projection, a bare testimonial."""
HIGH_TO_ESCALATE = 3

Issue = list[CopyFinding]
"""The findings of one defect, the most severe first."""


class Decision(NamedTuple):
    risk: OverallRisk
    status: CopyStatus
    reason: str | None = None


def by_severity(findings: Iterable[CopyFinding]) -> list[CopyFinding]:
    return sorted(findings, key=lambda finding: (get_args(Grade).index(finding.severity), not finding.escalates))


def merge(findings: Iterable[CopyFinding]) -> list[Issue]:
    """Each check counts once, and so does a defect that several checks report."""
    defects: dict[str, str] = {}
    issues: defaultdict[str, Issue] = defaultdict(list)
    for finding in by_severity(findings):
        defect = finding.defect or SAME_DEFECT.get(finding.check, finding.check)
        issues[defects.setdefault(finding.check, defect)].append(finding)
    return list(issues.values())


def decide(issues: list[Issue]) -> Decision:
    grades = [issue[0].severity for issue in issues]
    high = grades.count("HIGH")
    triggers = sorted({trigger for issue in issues for finding in issue if (trigger := finding.escalates)})
    causes = [f"{trigger}: {CAUSES[trigger]}" for trigger in triggers]
    if high >= HIGH_TO_ESCALATE:
        causes.append(f"{high} issues of high severity")
    if causes:
        return Decision("CRITICAL", "ESCALATION REQUIRED", "; ".join(causes))
    if high:
        return Decision("HIGH", "REJECT" if high > 1 else "NEEDS CHANGES")
    return Decision("MEDIUM", "NEEDS CHANGES") if "MEDIUM" in grades else Decision("LOW", "ACCEPT")
