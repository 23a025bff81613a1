import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from tieout.terminal import ClaudeFlag, JsonFlag, NatsOption, OutOption, ask, conclude
lazy from tieout.reports.marked_copy import PAGE, files_of
lazy from tieout.terminal.marked_copy import print_screening
lazy from tieout.terminal.reading import json_from, standard_input
lazy from tieout.terminal.writing import print_path, write_report
lazy from tieout_contracts.audits.comply import ComplyResult
lazy from tieout_contracts.base import Refusal


def fact(values: str) -> Any:
    return typer.Option(help=values, rich_help_panel="About the piece (inferred if left out)", show_default=False)


def command(
    document: Annotated[
        str | None, typer.Argument(help="A PDF, Word, PowerPoint, HTML, email or text file; - for standard input.")
    ] = None,
    text: Annotated[str | None, typer.Option(help="The copy itself.")] = None,
    analyses: Annotated[Path | None, typer.Option(help="A JSON file of another system's analyses.")] = None,
    audience: Annotated[str | None, fact("retail, accredited or institutional.")] = None,
    firm_type: Annotated[str | None, fact("broker_dealer, adviser, issuer or dual.")] = None,
    channel: Annotated[str | None, fact("social, email, website, pitchbook, factsheet, presentation or other.")] = None,
    offering_type: Annotated[str | None, fact("registered_fund, private_fund, 506b, 506c, reg_cf or none.")] = None,
    out: OutOption = None,
    claude: ClaudeFlag = False,
    as_json: JsonFlag = False,
    nats: NatsOption = None,
) -> None:
    """Screen investment marketing for a human approver. This is not legal advice."""
    unnamed = document is None and text is None and analyses is None
    if unnamed and sys.stdin.isatty():
        raise Refusal("Give a document, --text, or the copy on standard input.")
    piped = unnamed or document == "-"
    subject: dict[str, Any] = {"document": standard_input() if piped else document, "text": text}
    subject["analyses"] = json_from(str(analyses), "a JSON file of analyses") if analyses else None
    facts = {"audience": audience, "firm_type": firm_type, "channel": channel, "offering_type": offering_type}
    reply = ask({"kind": "comply", "claude": claude} | subject | facts, nats)
    if out:
        title = "Marketing copy" if piped or not document else Path(document).name
        write_report(files_of(ComplyResult.model_validate(reply.result), title) if reply.result else {}, out)
    conclude(reply, as_json, lambda result: show(result, out))


def show(result: ComplyResult, folder: Path | None = None) -> None:
    print_screening(result)
    if folder:
        print_path("Report", folder / PAGE)
