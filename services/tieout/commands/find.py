from typing import Annotated

import typer

from tieout.terminal import ClaudeFlag, JsonFlag, NatsOption, ask, conclude
lazy from tieout_contracts.audits.find import FindResult

COLOURS = {"CORRECT": "green", "PARTIAL": "yellow", "IRRELEVANT": "bright_black"}
MEANINGS = {
    "SUFFICIENT": "the passages answer the question.",
    "RETRY_WITH_REWRITE": "there is some evidence, but searching found no more.",
    "INSUFFICIENT": "nothing that was found answers the question.",
}


def command(
    question: Annotated[str, typer.Argument(help="What to find evidence for.")],
    documents: Annotated[list[str], typer.Argument(help="PDF, Word, PowerPoint, HTML, Markdown, text or email files.")],
    claude: ClaudeFlag = False,
    as_json: JsonFlag = False,
    nats: NatsOption = None,
) -> None:
    """Find the passages in documents that answer a question, and judge them."""
    conclude(ask({"kind": "find", "question": question, "documents": documents, "claude": claude}, nats), as_json, show)


def show(result: FindResult) -> None:
    for passage, judgment in zip(result.passages, result.passage_judgments, strict=True):
        label = typer.style(judgment.label, fg=COLOURS[judgment.label], bold=True)
        typer.echo(f"{label} {passage.file}, page {passage.page}: {judgment.reason}")
        for line in judgment.lines:
            typer.echo(f"    {' '.join(line.split())}")
        typer.echo()
    for before, attempt in zip(result.attempts, result.attempts[1:], strict=False):
        typer.echo(f'Searched again for "{attempt.query}". {before.rewrite_reason}')
    for document in result.unread:
        typer.secho(f"Unread: {document.cause}", fg="red")
    if result.notice:
        typer.echo(f"{result.notice} The labels are from code.")
    typer.echo(f"{typer.style(result.verdict, bold=True)}: {MEANINGS[result.verdict]}")
