"""What the subcommands for the bus share."""

import importlib.util
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated
lazy import asyncio

import typer

from tieout.terminal.tables import print_rows
lazy from tieout.hosts.bus.connection import BusUnavailable, connect
lazy from tieout.hosts.bus.settings import Settings
lazy from tieout.hosts.bus.store import Store
lazy from tieout_contracts.base import EXIT_CODES, Contract, Refusal

PATIENCE_SECONDS = 10

RunArgument = Annotated[str, typer.Argument(metavar="RUN_ID", help="As `tieout runs` lists it.")]
OwnerOption = Annotated[str | None, typer.Option(help="Only this submitter's runs.")]
LimitOption = Annotated[int, typer.Option(min=1, help="How many of the latest to list.")]
LinesFlag = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]


def require(module: str, extra: str) -> None:
    if not importlib.util.find_spec(module):
        raise Refusal(f"This command needs Tieout's `{extra}` extra: install tieout[{extra}].")


@contextmanager
def on_the_bus() -> Iterator[None]:
    """Turns an absent bus into a sentence and an exit code."""
    require("nats", "nats")
    try:
        yield
    except BusUnavailable as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(EXIT_CODES["incomplete"]) from error


def operate[T](nats_url: str | None, act: Callable[[Store], Awaitable[T]]) -> T:
    async def connected() -> T:
        settings = Settings.read(nats_url=nats_url)
        connection = await connect(settings)
        try:
            return await act(Store(connection, min(settings.bus_timeout, PATIENCE_SECONDS), awaits_streams=False))
        finally:
            await connection.close()

    return asyncio.run(connected())


def print_listing[T: Contract](
    items: Sequence[T], as_json: bool, columns: dict[str, Callable[[T], object]], if_empty: str
) -> None:
    if as_json:
        typer.echo("".join(f"{item.model_dump_json()}\n" for item in items), nl=False)
    elif items:
        print_rows([columns, *([cell(item) for cell in columns.values()] for item in items)])
    else:
        typer.echo(if_empty, err=True)
