from typing import Annotated

import typer
lazy from rich.table import Column, Table

from tieout.terminal import ClaudeFlag, JsonFlag, NatsOption, ask, conclude, console
lazy from tieout_contracts.inputs import Inputs
lazy from tieout_shared.display import plural


def command(
    model: Annotated[str, typer.Argument(help="The workbook or CSV file.")],
    claude: ClaudeFlag = False,
    as_json: JsonFlag = False,
    nats: NatsOption = None,
) -> None:
    """Show the inputs that are read from a model, each with its cells."""
    conclude(ask({"kind": "extract", "model": model, "claude": claude}, nats), as_json, show)


def show(inputs: Inputs) -> None:
    scale, currency = f"scale {inputs.scale:,.0f}", f"currency {inputs.currency or 'not stated'}"
    title = ", ".join(filter(None, (inputs.company_name, inputs.periodicity, scale, currency)))
    words = (Column(name, overflow="fold") for name in ("Input", "Label", "From"))
    figures = (Column(name, justify="right", no_wrap=True) for name in ("Periods", "Last value"))
    table = Table(*words, *figures, title=title, box=None, title_justify="left", pad_edge=False)
    for name, series in inputs.series.items():
        first, last = series.points[0], series.points[-1]
        cells = (name, series.label, first.cell or "added up", str(len(series.points)), shown(last.value))
        table.add_row(*cells)
    for name, fact in inputs.facts.items():
        table.add_row(name, fact.label, fact.cell, "", shown(fact.value))
    console().print(table)
    if inputs.hires:
        console().print(f"The hiring plan lists {plural(len(inputs.hires), 'role')}.")
    for note in inputs.notes:
        console().print(note)


def shown(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
