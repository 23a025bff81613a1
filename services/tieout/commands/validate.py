from typing import Annotated, Any

import typer
lazy from rich.text import Text

from tieout.terminal import JsonFlag, NatsOption, ask, conclude, console
lazy from tieout.terminal.reading import text_from
lazy from tieout_contracts.audits.validate import TieOut, ValidateResult
lazy from tieout_contracts.base import Refusal

COLOURS = {"tied": "green", "differs": "red", "error": "red"}


def choice(words: str) -> Any:
    return typer.Option(help=words, rich_help_panel="With --filing alone", show_default=False)


def command(
    payload: Annotated[str | None, typer.Argument(help="The pipeline's output as JSON; - for standard input.")] = None,
    filing: Annotated[str | None, typer.Option(help="SEC companyfacts JSON, inline XBRL or an XBRL instance.")] = None,
    agent: Annotated[list[str] | None, typer.Option(help="Require this agent's output only. May be repeated.")] = None,
    accession: Annotated[str | None, choice("The filing to list; the latest annual report by default.")] = None,
    period_end: Annotated[str | None, choice("The last day of the period to list, as YYYY-MM-DD.")] = None,
    currency: Annotated[str | None, choice("The currency to list.")] = None,
    as_json: JsonFlag = False,
    nats: NatsOption = None,
) -> None:
    """Audit figures taken from a filing. With --filing alone, list the figures that the filing supports."""
    request: dict[str, Any] = {"kind": "validate", "filing": filing, "agents": agent}
    if not payload and not filing:
        raise Refusal("Give a payload, a --filing, or both.")
    if not payload:
        request["describe"] = {"accession": accession, "period_end": period_end, "currency": currency}
    elif accession or period_end or currency:
        raise Refusal("A payload cites its own accession, period_end and currency, under FilingRetrieval.")
    else:
        request["payload"] = text_from(payload)
    conclude(ask(request, nats), as_json, lambda result: show(result, listing=not payload))


def show(result: ValidateResult, *, listing: bool = False) -> None:
    out, audited = console(), not (listing or any(tie.status == "filed" for tie in result.tie_outs))
    if source := result.source:
        period = f"{source.period_start} to {source.period_end}"
        heading = (source.entity or source.file, source.form, source.accession, period, source.currency)
        out.print(" · ".join(filter(None, heading)), style="bold")
    for tie in result.tie_outs:
        out.print(lines_of(tie), soft_wrap=True)
    for note in result.audit_notes:
        out.print(Text.assemble((note.severity, COLOURS.get(note.severity, "yellow")), f" {note.field}: {note.issue}"))
    if audited and not result.is_valid:
        out.print(f"Not valid. Send it back to {result.kickback_to_agent}.", style="bold red")
    elif audited:
        tied = sum(tie.status in ("tied", "rounded") for tie in result.tie_outs)
        basis = f"{tied} of {len(result.tie_outs)} figures tie to the filing" if source else "No filing was checked"
        out.print(f"Valid. {basis}.", style="bold green")


def lines_of(tie: TieOut) -> Text:
    filed = "" if tie.filed_value is None else f"{tie.filed_value:,.4f}".rstrip("0").rstrip(".")
    status = "" if tie.status == "filed" else f"{tie.status:<11}"
    return Text.assemble(
        (status, COLOURS.get(tie.status, "yellow")),
        f"{tie.field:<24}{filed:>18}  {tie.definition or ''}",
        *((f"\n{'':{len(status) + 2}}{line}", "dim") for line in (tie.tag, *tie.other_versions) if line),
    )
