from typing import Annotated

import typer

from tieout.terminal import ClaudeFlag, JsonFlag, NatsOption, ask, conclude
lazy from tieout.terminal.reading import json_from
lazy from tieout_contracts.audits.judge import JudgeResult


def command(
    question: Annotated[str, typer.Argument(help="What the passages should answer.")],
    passages: Annotated[str, typer.Argument(help="A JSON list of {chunk_id, text}, or - for standard input.")],
    claude: ClaudeFlag = False,
    as_json: JsonFlag = False,
    nats: NatsOption = None,
) -> None:
    """Say whether retrieved passages are enough to answer a question."""
    listed = json_from(passages, "a JSON list of passages")
    request = {"kind": "judge", "question": question, "passages": listed, "claude": claude}
    conclude(ask(request, nats), as_json, show)


def show(result: JudgeResult) -> None:
    typer.echo(result.as_text())
    if result.notice:
        typer.echo(f"{result.notice} The labels are from code.", err=True)
