from typing import Annotated

import typer

from tieout.terminal import NatsOption
lazy from tieout.batching import replies


def command(
    file: Annotated[typer.FileBinaryRead, typer.Argument(help="Requests as JSON Lines; - for standard input.")],
    nats: NatsOption = None,
) -> None:
    """Run many requests, and print one reply a line, in order. The exit code is the worst reply's."""
    worst = 0
    for line, exit_code in replies([line for line in file if line.strip()], nats):
        typer.echo(line)
        worst = max(worst, exit_code)
    raise typer.Exit(worst)
