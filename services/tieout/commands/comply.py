import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from tieout.terminal import ClaudeFlag, JsonFlag, NatsOption, OutOption, ask, conclude, refuse
lazy from tieout.reports import marked_copy
lazy from tieout.uploads.sources import MAX_FILE_BYTES, Upload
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
        refuse("Give a document, --text, or the copy on standard input.")
    piped = unnamed or document == "-"
    source = Upload("standard input", sys.stdin.buffer.read(MAX_FILE_BYTES)) if piped else document
    subject = {"document": source, "text": text, "analyses": read_analyses(analyses)}
    facts = {"audience": audience, "firm_type": firm_type, "channel": channel, "offering_type": offering_type}
    reply = ask({"kind": "comply", "claude": claude} | subject | facts, nats)
    if out:
        try:
            marked_copy.save_reply(reply, "Marketing copy" if piped or not document else Path(document).name, out)
        except Refusal as refusal:
            refuse(refusal)
    conclude(reply, as_json, lambda result: marked_copy.show(result, out))


def read_analyses(path: Path | None) -> Any:
    try:
        return json.loads(path.read_bytes()) if path else None
    except (OSError, ValueError, RecursionError) as error:
        refuse(f"The analyses in {path} cannot be read: {error}.")
