"""A screened piece in the terminal."""

from rich.padding import Padding
from rich.text import Text

from tieout.reports.marked_copy import TONES, duties, facts, remarks, stretches, verdict_tone
from tieout.terminal import console
from tieout_contracts.audits.comply import ComplyResult
from tieout_contracts.compliance import CopyFinding

COLOURS = {"bad": "red", "warn": "yellow", "quiet": "blue", "good": "green"}
LONGEST_SHOWN_WHOLE = 4000
CONTEXT = 120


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


def print_screening(result: ComplyResult) -> None:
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
    out.print(f"\n{result.notice}")
