"""What the subcommands for the bus share."""

import importlib.util
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from tieout.terminal import refuse

RunArgument = Annotated[str, typer.Argument(metavar="RUN_ID")]
OwnerOption = Annotated[str | None, typer.Option(help="Only this submitter's runs.")]


def require(module: str, extra: str) -> None:
    if not importlib.util.find_spec(module):
        refuse(f"This command needs Tieout's `{extra}` extra: install tieout[{extra}].")


@contextmanager
def on_the_bus() -> Iterator[None]:
    """Turns a bad setting or an absent bus into a sentence and an exit code."""
    require("nats", "nats")
    from tieout.hosts.bus.connection import BusUnavailable
    from tieout_contracts.base import EXIT_CODES, Refusal

    try:
        yield
    except Refusal as refusal:
        refuse(refusal)
    except BusUnavailable as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(EXIT_CODES["incomplete"]) from error
