from typing import TYPE_CHECKING, Annotated

import typer

from tieout.terminal import JsonFlag, NatsOption, ask, conclude

if TYPE_CHECKING:
    from tieout_contracts.audits.lint import LintResult


def command(
    model: Annotated[str, typer.Argument(help="The workbook.")], as_json: JsonFlag = False, nats: NatsOption = None
) -> None:
    """Find the faults in a workbook's formulas."""
    conclude(ask({"kind": "lint", "model": model}, nats), as_json, show)


def show(result: "LintResult") -> None:
    for finding in result.findings:
        typer.echo(f"{finding.cells[0]}: {finding.code} {finding.message} {finding.fix or ''}")
    typer.echo(f"Findings: {len(result.findings)}")
