from typing import Annotated

import typer
lazy from rich.table import Column, Table
lazy from rich.text import Text

from tieout.terminal import JsonFlag, NatsOption, ask, conclude, console
lazy from tieout_contracts.inputs import Inputs


def command(
    model: Annotated[str, typer.Argument(help="The workbook or CSV file.")],
    as_json: JsonFlag = False,
    nats: NatsOption = None,
) -> None:
    """Show the inputs that are read from a model, each with its cells."""
    conclude(ask({"kind": "extract", "model": model}, nats), as_json, show)


def show(inputs: Inputs) -> None:
    scale, currency = f"scale {inputs.scale:,.0f}", f"currency {inputs.currency or 'not stated'}"
    title = Text(", ".join(filter(None, (inputs.company_name, inputs.periodicity, scale, currency))))
    columns = (Column(name, overflow="fold") for name in ("Input", "Label", "From", "Periods", "Last value"))
    table = Table(*columns, title=title, box=None, title_justify="left", pad_edge=False)
    for name, series in inputs.series.items():
        first, last = series.points[0], series.points[-1]
        cells = (name, series.label, first.cell or "added up", str(len(series.points)), shown(last.value))
        table.add_row(*map(Text, cells))
    for name, fact in inputs.facts.items():
        table.add_row(*map(Text, (name, fact.label, fact.cell, "", shown(fact.value))))
    console().print(table)
    for note in (*([f"The hiring plan lists {len(inputs.hires)} roles."] if inputs.hires else []), *inputs.notes):
        console().print(Text(note))


def shown(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
