from pathlib import Path
from typing import Annotated

import typer
lazy from rich.padding import Padding
lazy from rich.text import Text

from tieout.terminal import ClaudeFlag, JsonFlag, NatsOption, ask, conclude, console, printable
lazy from tieout.reports.junit import as_junit
lazy from tieout.terminal.writing import write_file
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
    listed = read_criteria(criteria, fetch(criteria).content) if criteria else []
    if criteria and not listed:
        raise Refusal(f"{criteria} holds no criteria.")
    if not (listed := [*listed, *(criterion or [])]):
        raise Refusal("There are no criteria. Give --criteria FILE or --criterion TEXT.")
    sides = {side: path for side, path in {"before": before, "after": after}.items() if path}
    reply = ask({"kind": "accept", "criteria": listed, "evidence": evidence, "claude": claude} | sides, nats)
    if junit:
        write_file(junit, as_junit(Reply.model_validate(printable(reply.to_json()))))
    conclude(reply, as_json, show)


def show(result: AcceptResult) -> None:
    out = console()
    for row in result.criteria:
        out.print(Text.assemble(("PASS", "green") if row.passed else ("FAIL", "red"), f" {row.criterion}"))
        out.print(Padding(Text(row.feedback, "dim" if row.passed else ""), (0, 0, 0, 5), expand=False))
    out.print(result.summary, style="bold green" if result.verdict == "approved" else "bold red")
