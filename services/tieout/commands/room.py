from pathlib import Path
from typing import Annotated

import typer

from tieout.terminal import ClaudeFlag, JsonFlag, NatsOption, OutOption, ask, conclude, read_profile, refuse
lazy from tieout.reports import room, saving
lazy from tieout.reports.saving import MANIFEST, recorded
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
        refuse(f"{folder} is not a folder with files in it.")
    names = {"model_name": model and Path(model).name, "deck_name": deck and Path(deck).name}
    request = {"kind": "room", "documents": documents, "company": read_profile(profile), "claude": claude}
    reply = ask(request | names | {"scale": scale}, nats)
    try:
        if reply.result:
            saving.save(room.files_of(RoomResult.model_validate(reply.result)), target)
        else:
            saving.set_aside(target)
    except Refusal as refusal:
        refuse(refusal)
    conclude(reply, as_json, lambda result: room.show(result, target))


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
