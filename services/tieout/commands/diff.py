from typing import Annotated

import typer

from tieout.terminal import JsonFlag, NatsOption, ask, conclude
lazy from tieout.reports.impacts import impact_rows
lazy from tieout.terminal.tables import print_figures
lazy from tieout_contracts.audits.diff import DiffResult

HEADINGS = {"assumption": "Assumptions", "formula": "Formulas", "added": "Added", "removed": "Removed", "text": "Text"}


def command(
    old: Annotated[str, typer.Argument(help="The earlier version.")],
    new: Annotated[str, typer.Argument(help="The later version.")],
    as_json: JsonFlag = False,
    nats: NatsOption = None,
) -> None:
    """Show what changed between two versions of a model, and what that did to revenue, cash and runway."""
    conclude(ask({"kind": "diff", "old": old, "new": new}, nats), as_json, show)


def show(result: DiffResult) -> None:
    for kind, heading in HEADINGS.items():
        if edits := [edit for edit in result.edits if edit.kind == kind]:
            typer.secho(heading, bold=True)
            for edit in edits:
                change = f": {edit.before or 'empty'} → {edit.after or 'empty'}" if edit.before or edit.after else ""
                typer.echo(f"  {edit.where}{f' ({edit.label})' if edit.label else ''}{change}")
    typer.echo("" if result.edits else "No assumption or formula changed.\n")
    print_figures(("", "Old", "New", "Change"), impact_rows(result.impact, result.currency))
    for note in result.notes:
        typer.echo(f"Note: {note}")
