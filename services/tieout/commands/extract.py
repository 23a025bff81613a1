from typing import TYPE_CHECKING, Annotated

import typer

from tieout.terminal import JsonFlag, NatsOption, ask, conclude, console

if TYPE_CHECKING:
    from tieout_contracts.inputs import Inputs


def command(
    model: Annotated[str, typer.Argument(help="The workbook or CSV file.")],
    as_json: JsonFlag = False,
    nats: NatsOption = None,
) -> None:
    """Show the inputs that are read from a model, each with its cells."""
    conclude(ask({"kind": "extract", "model": model}, nats), as_json, show)


def show(inputs: "Inputs") -> None:
    from rich.table import Table

    title = f"{inputs.periodicity or 'undated'}, scale {inputs.scale:,.0f}, currency {inputs.currency or 'not stated'}"
    table = Table("Input", "Label", "Periods", "First", "Last", "From", title=title, box=None, title_justify="left")
    for name, series in inputs.series.items():
        first, last = series.points[0], series.points[-1]
        periods = f"{first.period} to {last.period}"
        table.add_row(name, series.label, periods, f"{first.value:,.0f}", f"{last.value:,.0f}", first.cell or "derived")
    for name, fact in inputs.facts.items():
        table.add_row(name, fact.label, "", f"{fact.value:,.8g}", "", fact.cell)
    console().print(table)
