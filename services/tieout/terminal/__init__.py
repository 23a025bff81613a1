"""What every audit's subcommand shares: its options, progress, and how a reply ends the process."""

import re
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer
lazy from rich.console import Console

lazy from tieout.client import Client
lazy from tieout_contracts.audits import result_model
lazy from tieout_contracts.base import Reply
lazy from tieout_contracts.events import Event

JsonFlag = Annotated[bool, typer.Option("--json", help="Print the reply as JSON.")]
NatsOption = Annotated[
    str | None, typer.Option("--nats", metavar="URL", envvar="TIEOUT_NATS_URL", help="Use this NATS server.")
]
ClaudeFlag = Annotated[bool, typer.Option("--claude", help="Let Claude assist. Parts of the input are sent to it.")]
OutOption = Annotated[Path | None, typer.Option("--out", metavar="DIR", help="The folder for report files.")]

CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def console() -> Console:
    """Markup is off, so that a user's text stays text. Style with `rich.text.Text`."""
    return Console(markup=False, highlight=False, emoji=False)


def printable(value: Any) -> Any:
    """Text from a file must not drive the terminal."""
    if isinstance(value, dict):
        return {printable(key): printable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [printable(item) for item in value]
    return CONTROL.sub(" ", value) if isinstance(value, str) else value


def ask(request: Mapping[str, Any], nats_url: str | None) -> Reply:
    if not sys.stderr.isatty():
        return Client(nats_url).audit(request)
    with Console(stderr=True).status("Waiting for the bus" if nats_url else "Reading") as status:

        def show(event: Event) -> None:
            agents = ", ".join(event.awaits)
            # On the bus an agent may not be there at all, and the id is what `tieout show` needs.
            status.update(f"Run {event.root_id} waits for {agents}" if nats_url else f"Working: {agents}")

        return Client(nats_url).audit(request, show)


def conclude(reply: Reply, as_json: bool, show: Callable[[Any], None]) -> NoReturn:
    """`show` is given the result, as its kind's model."""
    if as_json:
        typer.echo(reply.model_dump_json())
    elif reply.result is not None:
        show(result_model(reply.kind).model_validate(printable(reply.result)))
    if reply.error and not as_json:
        typer.echo(f"{reply.outcome.capitalize()}: {printable(reply.error)}", err=True)
    raise typer.Exit(reply.exit_code)
