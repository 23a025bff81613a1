from typing import Annotated

import typer

from tieout.terminal import JsonFlag, NatsOption, ask, conclude
lazy from tieout.reports.impacts import impact_rows
lazy from tieout.terminal.tables import print_figures
lazy from tieout_contracts.audits.whatif import WhatifResult
lazy from tieout_contracts.stress import Effect, Sensitivity
lazy from tieout_shared.display import money, months


def command(
    model: Annotated[str, typer.Argument(help="The workbook.")],
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="CELL=NUMBER", help="Such as 'Inputs!B4=0.05'. May be repeated."),
    ] = None,
    watch: Annotated[list[str] | None, typer.Option(metavar="CELL", help="Report it too. May be repeated.")] = None,
    as_json: JsonFlag = False,
    nats: NatsOption = None,
) -> None:
    """Change assumptions and recalculate the model. With no --set, rank the assumptions that drive cash."""
    request = {"kind": "whatif", "model": model, "set": dict(map(setting, settings or ())), "watch": watch or []}
    conclude(ask(request, nats), as_json, show)


def setting(text: str) -> tuple[str, float]:
    cell, _, value = text.rpartition("=")
    try:
        return cell, float(value.strip().removesuffix("%")) / (100 if "%" in value else 1)
    except ValueError:
        example = "such as Inputs!B4=0.05 or Inputs!B4=5%"
        raise typer.BadParameter(f"“{text}” is not a cell and a number, {example}.", param_hint="--set") from None


def figure(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 10_000 else f"{value:,.6g}"


def show(result: WhatifResult) -> None:
    if result.sensitivity:
        show_drivers(result.sensitivity, result.currency)
    cells = [
        (" ".join(filter(None, (change.cell, change.label))), figure(change.before), figure(change.after), "")
        for change in (*result.set, *result.watched)
    ]
    outputs = impact_rows(result.impact, result.currency) if result.impact else []
    print_figures(("", "Before", "After", "Change"), cells + outputs)
    for note in result.notes:
        typer.echo(f"Note: {note}")


def show_drivers(sensitivity: Sensitivity, currency: str | None) -> None:
    def outcome(effect: Effect) -> str:
        return f"{months(effect.runway_months)}\n{money(effect.lowest_cash, currency)}"

    if sensitivity.lowest_cash is not None:
        lowest = money(sensitivity.lowest_cash, currency)
        typer.echo(f"On plan, runway is {months(sensitivity.runway_months)} and the lowest cash is {lowest}.")
    rows = [(f"{d.label}\n{d.cell}", figure(d.value), outcome(d.down), outcome(d.up)) for d in sensitivity.drivers]
    if rows:
        typer.echo("Each pair below is the runway and the lowest cash once that assumption has moved.\n")
    print_figures(("Assumption", "Value", "10% lower", "10% higher"), rows)
    if sensitivity.note:
        typer.echo(f"Note: {sensitivity.note}")
