from collections import Counter
from pathlib import Path
from typing import Annotated

import typer
lazy from rich.text import Text

from tieout.terminal import JsonFlag, NatsOption, OutOption, ask, conclude, console
lazy from tieout.reports.annotated_copy import annotated_copy, copy_name
lazy from tieout.reports.impacts import impact_words
lazy from tieout.terminal.writing import write_file
lazy from tieout.uploads.sources import fetch
lazy from tieout_agents.formula_auditor.rules import reference
lazy from tieout_contracts.audits.lint import LintResult

STYLES = {"error": "bold red", "warning": "bold yellow", "info": "bold blue"}
LONGEST_FORMULA = 200


def print_rules(asked: bool) -> None:
    if asked:
        typer.echo(reference(), nl=False)
        raise typer.Exit


def command(
    model: Annotated[str, typer.Argument(help="The workbook.")],
    select: Annotated[
        list[str] | None, typer.Option(metavar="CODES", help="Only these rules, such as SUM,REF001.")
    ] = None,
    ignore: Annotated[list[str] | None, typer.Option(metavar="CODES", help="All but these rules.")] = None,
    rules: Annotated[
        bool, typer.Option("--rules", callback=print_rules, is_eager=True, help="List the rules.")
    ] = False,
    out: OutOption = None,
    as_json: JsonFlag = False,
    nats: NatsOption = None,
) -> None:
    """Find the faults in a workbook's formulas. With --out, also write a copy with the faults marked."""
    source = fetch(model) if out else None
    reply = ask({"kind": "lint", "model": source or model, "select": codes(select), "ignore": codes(ignore)}, nats)
    if out and source and reply.result:
        result = LintResult.model_validate(reply.result)
        path = out / f"{Path(source.name).stem}.{copy_name(source.name)}"
        write_file(path, annotated_copy(source.name, source.content, result.findings, result.currency))
        typer.echo(f"Annotated copy: {path}", err=True)
    conclude(reply, as_json, show)


def codes(options: list[str] | None) -> list[str]:
    return [code for option in options or () for code in option.split(",")]


def show(result: LintResult) -> None:
    screen = console()
    for finding in result.findings:
        more = f" and {len(finding.cells) - 1} more" if len(finding.cells) > 1 else ""
        kind = (f"{finding.severity} {finding.code}", STYLES[finding.severity])
        screen.print(Text.assemble((finding.cells[0], "bold"), more, ": ", kind, " ", finding.message), soft_wrap=True)
        details = {
            "line": finding.label,
            "holds": finding.formula and finding.formula[:LONGEST_FORMULA],
            "fix": finding.fix,
            "if fixed": finding.impact and impact_words(finding.impact, result.currency),
            "reaches": not finding.impact and " and ".join(finding.reaches),
        }
        for name, text in details.items():
            if text:
                screen.print(Text.assemble((f"{name:>10}  ", "dim"), " ".join(text.split())), soft_wrap=True)
        screen.print()
    for note in result.notes:
        screen.print(f"Note: {note}", soft_wrap=True)
    counts = Counter[str](finding.severity for finding in result.findings)
    tally = [f"{counts[name]} {name}{'s' * (counts[name] > 1 and name != 'info')}" for name in STYLES if name in counts]
    screen.print(f"Found {', '.join(tally)}." if tally else "No findings.")
