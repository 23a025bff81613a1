from pathlib import Path
from typing import Annotated
lazy from xml.etree.ElementTree import Element, ElementTree, SubElement

import typer
lazy from rich.padding import Padding
lazy from rich.text import Text

from tieout.terminal import ClaudeFlag, JsonFlag, NatsOption, ask, conclude, console, printable, refuse
lazy from tieout.uploads.criteria import read_criteria
lazy from tieout.uploads.sources import fetch
lazy from tieout_contracts.audits.accept import AcceptResult
lazy from tieout_contracts.base import Refusal, Reply


def command(
    evidence: Annotated[list[str], typer.Argument(help="A hand-off summary, diffs, reports, JSON files or folders.")],
    criteria: Annotated[str | None, typer.Option(help="A text or YAML list, or an agent definition.")] = None,
    criterion: Annotated[list[str] | None, typer.Option("--criterion", "-c", help="One more. May be repeated.")] = None,
    before: Annotated[str | None, typer.Option(help="The sources before the change.")] = None,
    after: Annotated[str | None, typer.Option(help="The sources after it.")] = None,
    junit: Annotated[Path | None, typer.Option(help="Write the result to this file as JUnit XML.")] = None,
    claude: ClaudeFlag = False,
    as_json: JsonFlag = False,
    nats: NatsOption = None,
) -> None:
    """Decide acceptance criteria from the evidence of a hand-off."""
    try:
        listed = read_criteria(criteria, fetch(criteria).content) if criteria else []
    except Refusal as refusal:
        refuse(refusal)
    if criteria and not listed:
        refuse(f"{criteria} holds no criteria.")
    if not (listed := [*listed, *(criterion or [])]):
        refuse("There are no criteria. Give --criteria FILE or --criterion TEXT.")
    sides = {side: path for side, path in {"before": before, "after": after}.items() if path}
    reply = ask({"kind": "accept", "criteria": listed, "evidence": evidence, "claude": claude} | sides, nats)
    if junit:
        write_junit(reply, junit)
    conclude(reply, as_json, show)


def write_junit(reply: Reply, path: Path) -> None:
    rows = printable(reply.result or {}).get("criteria", [])
    counts = {"tests": len(rows) or 1, "failures": sum(not row["passed"] for row in rows), "errors": int(not rows)}
    suite = Element("testsuite", {key: str(count) for key, count in counts.items()}, name="tieout accept")
    for row in rows:
        case = SubElement(suite, "testcase", classname="accept", name=row["criterion"])
        if row["passed"]:
            SubElement(case, "system-out").text = row["feedback"]
        else:
            SubElement(case, "failure", message=row["feedback"])
    if not rows:
        case = SubElement(suite, "testcase", classname="accept", name=reply.outcome)
        SubElement(case, "error", message=printable(reply.error or ""))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        ElementTree(suite).write(path, encoding="utf-8", xml_declaration=True)
    except OSError as error:
        refuse(f"{path} cannot be written: {error.strerror}.")


def show(result: AcceptResult) -> None:
    out = console()
    for row in result.criteria:
        out.print(Text.assemble(("PASS", "green") if row.passed else ("FAIL", "red"), f" {row.criterion}"))
        out.print(Padding(Text(row.feedback, "dim" if row.passed else ""), (0, 0, 0, 5), expand=False))
    out.print(result.summary, style="bold green" if result.verdict == "approved" else "bold red")
