import json
from typing import Annotated, Any

import typer

from tieout.terminal import ClaudeFlag, JsonFlag, NatsOption, ask, conclude, refuse
lazy from tieout.terminal.reading import text_from
lazy from tieout_contracts.audits.judge import JudgeResult


def command(
    question: Annotated[str, typer.Argument(help="What the passages should answer.")],
    passages: Annotated[str, typer.Argument(help="A JSON list of {chunk_id, text}, or - for standard input.")],
    claude: ClaudeFlag = False,
    as_json: JsonFlag = False,
    nats: NatsOption = None,
) -> None:
    """Say whether retrieved passages are enough to answer a question."""
    request = {"kind": "judge", "question": question, "passages": passages_in(passages), "claude": claude}
    conclude(ask(request, nats), as_json, show)


def passages_in(source: str) -> Any:
    try:
        return json.loads(text_from(source))
    except (ValueError, RecursionError) as error:
        refuse(f"{source} is not a JSON list of passages: {error}.")


def show(result: JudgeResult) -> None:
    typer.echo(result.as_text())
    if result.notice:
        typer.echo(f"{result.notice} The labels are from code.", err=True)
