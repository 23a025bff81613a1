import json
from contextlib import suppress
from typing import Annotated

import typer

from tieout.terminal import NatsOption
from tieout.warming import start_child
lazy from tieout.batching import replies


def command(
    file: Annotated[typer.FileBinaryRead, typer.Argument(help="Requests as JSON Lines; - for standard input.")],
    nats: NatsOption = None,
) -> None:
    """Run many requests, and print one reply a line, in order. The exit code is the worst reply's."""
    lines = [line for line in file if line.strip()]
    if len(lines) == 1 and not nats:
        with suppress(ValueError, RecursionError, AttributeError):
            start_child(json.loads(lines[0]).get("kind"))
    worst = 0
    for line, exit_code in replies(lines, nats):
        typer.echo(line)
        worst = max(worst, exit_code)
    raise typer.Exit(worst)
