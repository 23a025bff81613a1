"""Writes the files that a command leaves behind."""

from pathlib import Path

import typer

from tieout.reports.saving import Files, save, set_aside
from tieout.terminal import printable
from tieout_contracts.base import Refusal


def write_report(files: Files, folder: Path) -> None:
    """A run that has no files still clears the folder of the earlier run's."""
    if kept := save(files, folder) if files else set_aside(folder):
        typer.echo(printable(f"The earlier run's files were moved to {kept}."), err=True)


def write_file(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {error.strerror}.") from error


def print_path(title: str, path: Path) -> None:
    """Never wrapped, so that it can be clicked."""
    typer.echo(f"{typer.style(f'{title:11}', bold=True)}{printable(str(path))}")
