from collections import Counter
from pathlib import Path
from typing import Annotated

import typer
lazy from rich.text import Text

from tieout.terminal import JsonFlag, NatsOption, OutOption, ask, conclude, console, refuse
lazy from tieout.reports.annotated_copy import annotated_copy
lazy from tieout.reports.impacts import impact_words
lazy from tieout.uploads.sources import Upload, fetch
lazy from tieout_agents.formula_auditor.rules import reference
lazy from tieout_contracts.audits.lint import LintResult
lazy from tieout_contracts.base import Refusal

STYLES = {"error": "bold red", "warning": "bold yellow", "info": "bold blue"}
LONGEST_FORMULA = 200


def print_rules(asked: bool) -> None:
    if asked:
        typer.echo(reference(), nl=False)
        raise typer.Exit


def command(
    model: Annotated[str, typer.Argument(help="The workbook.")],
    select: Annotated[list[str] | None, typer.Option(help="Only these rules, such as SUM,REF001.")] = None,
    ignore: Annotated[list[str] | None, typer.Option(help="All but these rules.")] = None,
    rules: Annotated[
        bool, typer.Option("--rules", callback=print_rules, is_eager=True, help="List the rules.")
    ] = False,
    out: OutOption = None,
    as_json: JsonFlag = False,
    nats: NatsOption = None,
) -> None:
    """Find the faults in a workbook's formulas. With --out, also write a copy with the faults marked."""
    try:
        source = fetch(model) if out else None
        reply = ask({"kind": "lint", "model": source or model, "select": codes(select), "ignore": codes(ignore)}, nats)
        if out and source and reply.result:
            typer.echo(f"Annotated copy: {annotate(source, LintResult.model_validate(reply.result), out)}", err=True)
    except Refusal as refusal:
        refuse(refusal)
    conclude(reply, as_json, show)


def codes(options: list[str] | None) -> list[str]:
    return [code for option in options or () for code in option.split(",")]


def annotate(source: Upload, result: LintResult, folder: Path) -> Path:
    name = Path(source.name)
    path = folder / f"{name.stem}.annotated{'.xlsm' if name.suffix.lower() == '.xlsm' else '.xlsx'}"
    content = annotated_copy(source.name, source.content, result.findings, result.currency)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    except OSError as error:
        refuse(f"{path} cannot be written: {error.strerror}.")
    return path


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
