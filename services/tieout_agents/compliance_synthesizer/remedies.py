"""What the author must do: edits, and one block of disclosures."""

from collections.abc import Iterable
from typing import get_args

from tieout_agents.compliance_synthesizer.decision import Issue
from tieout_contracts.audits.comply import RequiredEdit
from tieout_contracts.compliance import CopyFinding, Disclosure
from tieout_shared.datafiles import load


def joined(parts: Iterable[str], separator: str = " ") -> str:
    return separator.join(dict.fromkeys(part for part in parts if part))


def quoted(quote: str) -> str:
    return f"“{' '.join(quote.split())}”" if quote else ""


def described(issue: Issue) -> str:
    checks = joined((finding.check for finding in issue), ", ")
    return joined([f"{checks}:", *(finding.message for finding in issue), quoted(issue[0].quote)])


def required_edit(issue: Issue) -> RequiredEdit:
    binding = [finding for finding in issue if finding.severity != "LOW"]
    return RequiredEdit(
        edit=joined(joined([quoted(finding.quote), finding.fix], ": ") for finding in binding),
        rationale=joined(finding.message for finding in binding),
        rule=joined((rule for finding in binding for rule in finding.rule.split("; ")), "; "),
    )


def disclosure_block(findings: Iterable[CopyFinding]) -> str:
    missing = {item for finding in findings for item in finding.missing}
    if "total_loss" in missing:
        missing.discard("loss")
    wording = load(__package__, "disclosures.toml")
    return " ".join(wording[item] for item in get_args(Disclosure) if item in missing)
