from pathlib import Path
from typing import Annotated

import typer
lazy from rich.table import Table
lazy from rich.text import Text

from tieout.terminal import ClaudeFlag, JsonFlag, NatsOption, OutOption, ask, conclude, console
lazy from tieout.reports.room import files_of, headline, source_of
lazy from tieout.reports.saving import MANIFEST, recorded
lazy from tieout.terminal.reading import read_profile
lazy from tieout.terminal.writing import print_path, write_report
lazy from tieout_contracts.audits.room import RoomResult
lazy from tieout_contracts.base import Refusal


def command(
    folder: Annotated[Path, typer.Argument(help="A folder with the model, the deck and any other documents.")],
    model: Annotated[str | None, typer.Option(help="The model's file name, where several could be it.")] = None,
    deck: Annotated[str | None, typer.Option(help="The deck's file name, where several could be it.")] = None,
    profile: Annotated[Path | None, typer.Option(help="A TOML file of company facts.")] = None,
    scale: Annotated[float | None, typer.Option(help="1000 if the model's money is in thousands.")] = None,
    claude: ClaudeFlag = False,
    out: OutOption = None,
    as_json: JsonFlag = False,
    nats: NatsOption = None,
) -> None:
    """Tie every claim in a data room's deck to its model, and review both."""
    target = out or Path("tieout-out", folder.resolve().name)
    if not (documents := documents_in(folder)):
        raise Refusal(f"{folder} is not a folder with files in it.")
    names = {"model_name": model and Path(model).name, "deck_name": deck and Path(deck).name}
    request = {"kind": "room", "documents": documents, "company": read_profile(profile), "claude": claude}
    reply = ask(request | names | {"scale": scale}, nats)
    write_report(files_of(RoomResult.model_validate(reply.result)) if reply.result else {}, target)
    conclude(reply, as_json, lambda result: show(result, target))


def documents_in(folder: Path) -> list[Path]:
    """Every file, but for hidden ones, Office's lock files, links, and reports that Tieout wrote."""
    paths = sorted(path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    ours = {
        path.parent / name for path in paths if path.name == MANIFEST for name in (MANIFEST, *recorded(path.parent))
    }
    return [
        path
        for path in paths
        if path not in ours and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
    ]


def show(result: RoomResult, folder: Path | None = None) -> None:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", no_wrap=True)
    table.add_column()
    for role in ("model", "deck", "supporting", "other", "unread"):
        if names := [filed.file.name for filed in result.files if filed.role == role]:
            table.add_row(role.capitalize(), ", ".join(names))
    table.add_row()
    table.add_row("Question" if result.question else "Claims", headline(result))
    for claim in (claim for claim in result.claims if claim.status in ("differs", "unsupported")):
        colour, detail = "red" if claim.status == "differs" else "yellow", f"{claim.note} {source_of(claim)}".strip()
        table.add_row(
            Text(claim.status, colour),
            Text.assemble(f"Slide {claim.page}: {claim.text}", (f"\n{detail}" if detail else "", "dim")),
        )
    table.add_row()
    if result.review and (coaching := result.review["coaching"]):
        table.add_row("Review", coaching["headline"])
    if result.compliance:
        table.add_row("Compliance", result.compliance["status"])
    for gap in result.missing:
        table.add_row(Text("Missing", "yellow"), gap)
    console().print(table)
    if folder:
        typer.echo()
        print_path("Report", folder / "room.html")
