from typing import Annotated

import typer

from tieout.terminal import NatsOption


def command(
    file: Annotated[typer.FileBinaryRead, typer.Argument(help="Requests as JSON Lines; - for standard input.")],
    nats: NatsOption = None,
) -> None:
    """Run many requests, and print one reply a line, in order. The exit code is the worst reply's."""
    from tieout.batching import Answer, answer_all

    exit_codes = {0}

    def emit(answer: Answer) -> None:
        typer.echo(answer[0].encode())
        exit_codes.add(answer[1])

    answer_all([line for line in file if line.strip()], nats, emit)
    raise typer.Exit(max(exit_codes))
