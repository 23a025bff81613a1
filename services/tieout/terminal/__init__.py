"""What every audit's subcommand shares: its options, progress, and how a reply ends the process."""

import re
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, NoReturn

import rtoml
import typer
lazy from rich.console import Console

lazy from tieout.client import Client
lazy from tieout_contracts.audits import result_model
lazy from tieout_contracts.base import Reply
lazy from tieout_contracts.events import Event

JsonFlag = Annotated[bool, typer.Option("--json", help="Print the reply as JSON.")]
NatsOption = Annotated[str | None, typer.Option("--nats", envvar="TIEOUT_NATS_URL", help="Run over this NATS server.")]
ClaudeFlag = Annotated[bool, typer.Option("--claude", help="Let Claude assist. Parts of the input are sent to it.")]
OutOption = Annotated[Path | None, typer.Option("--out", help="The folder for report files.")]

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
    with Console(stderr=True).status("Reading") as status:

        def show(event: Event) -> None:
            status.update(f"Working: {', '.join(event.awaits).replace('_', ' ')}")

        return Client(nats_url).audit(request, show)


def refuse(cause: object) -> NoReturn:
    typer.echo(f"Refused: {printable(str(cause))}", err=True)
    raise typer.Exit(2)


def read_profile(path: Path | None) -> dict[str, Any]:
    try:
        return rtoml.loads(path.read_text(encoding="utf-8-sig")) if path else {}
    except (OSError, ValueError) as error:
        refuse(f"The profile {path} cannot be read: {error}.")


def conclude(reply: Reply, as_json: bool, show: Callable[[Any], None]) -> NoReturn:
    """`show` is given the result, as its kind's model."""
    if as_json:
        typer.echo(reply.model_dump_json())
    elif reply.result is not None:
        show(result_model(reply.kind).model_validate(printable(reply.result)))
    if reply.error and not as_json:
        typer.echo(f"{reply.outcome.capitalize()}: {printable(reply.error)}", err=True)
    raise typer.Exit(reply.exit_code)
