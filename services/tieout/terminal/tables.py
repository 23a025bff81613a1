"""Tables in the terminal."""

from collections.abc import Iterable, Sequence

import typer
lazy from rich.table import Column, Table

from tieout.terminal import console, printable


def print_figures(headings: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> None:
    """Each row is a name, which may wrap, and then figures."""
    first, *others = headings
    table = Table(
        Column(first, overflow="fold"), *(Column(name, justify="right") for name in others), box=None, pad_edge=False
    )
    for row in rows:
        table.add_row(*row)
    if rows:
        console().print(table)


def print_rows(rows: Iterable[Iterable[object]]) -> None:
    """Aligned and never wrapped, so that an id can be copied or piped."""
    lines = [[printable(str(cell)).replace("\n", " ") for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        typer.echo("  ".join(map(str.ljust, line, widths, strict=True)).rstrip())
