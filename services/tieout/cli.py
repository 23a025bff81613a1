"""The `tieout` command. Each module in `commands` is a subcommand, imported only when it is used."""

import atexit
import importlib
import io
import logging
import os
import pkgutil
import sys
from typing import Annotated, NoReturn
lazy from importlib.metadata import version

lazy import typer

from tieout.warming import start_child, will_recalculate
from tieout_shared.garbage import collect_seldom
lazy from tieout import commands
lazy from tieout.terminal import printable
lazy from tieout_contracts.base import Refusal


def show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"tieout {version('tieout')}")
        raise typer.Exit


def tieout(
    version: Annotated[bool, typer.Option("--version", callback=show_version, help="Show the version.")] = False,
) -> None:
    """Audit financial work, and pass no number that cannot be traced to a source."""


def application(names: list[str]) -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(tieout)
    for name in names:
        app.command(name.replace("_", "-"))(importlib.import_module(f"{commands.__name__}.{name}").command)
    return app


def main() -> None:
    collect_seldom()
    # A plugin sees every value that is validated, and looking for one is slow.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A terminal that cannot show a character must not lose the result.
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    asked = [name for name in names if [name.replace("_", "-")] == sys.argv[1:2]]
    if will_recalculate(sys.argv[1:]):
        start_child()
    if os.environ.get("TIEOUT_DEBUG"):
        logging.basicConfig(level="DEBUG")
    try:
        application(asked or names)(prog_name="tieout")
    except SystemExit as ending:
        leave(ending.code if isinstance(ending.code, int) else int(bool(ending.code)))
    except Refusal as refusal:
        typer.echo(f"Refused: {printable(str(refusal))}", err=True)
        leave(2)


def leave(code: int) -> NoReturn:
    """Runs the exit hooks, but frees no objects: that takes a twentieth of a small review's time."""
    atexit._run_exitfuncs()
    for stream in filter(None, (sys.stdout, sys.stderr)):
        stream.flush()
    os._exit(code)
