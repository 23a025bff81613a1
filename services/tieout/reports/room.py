"""A data room's result: in the terminal, and as room.html and room.md beside the review's own files."""

from collections import Counter
from pathlib import Path
from typing import Any

from rich.table import Table
from rich.text import Text

from tieout.reports import folder
from tieout.reports.rendering import render
from tieout.reports.saving import Files
from tieout.terminal import console
from tieout_contracts.audits.review import Report
from tieout_contracts.audits.room import Claim, RoomResult

GROUPS = {
    "differs": ("Disagree with the model", "bad"),
    "unsupported": ("Nothing in the room backs these", "warn"),
    "supported": ("Stated in another document", "good"),
    "agrees": ("Agree with the model", "good"),
}


def source_of(claim: Claim) -> str:
    if claim.passage:
        return f"{claim.passage.file}, page {claim.passage.page}"
    return " to ".join(dict.fromkeys(claim.cells[:1] + claim.cells[-1:]))


def headline(result: RoomResult) -> str:
    counts = Counter(claim.status for claim in result.claims)
    if result.question or not result.claims:
        return result.question or "No claim was checked."
    return (
        f"Of the deck's {len(result.claims)} claims, the model contradicts {counts['differs']} and agrees with "
        f"{counts['agrees']}; other documents back {counts['supported']}, and nothing backs {counts['unsupported']}."
    )


def files_of(result: RoomResult) -> Files:
    review = Report.model_validate(result.review) if result.review else None
    context: dict[str, Any] = dict(result) | {"review": review, "groups": GROUPS, "source_of": source_of}
    context |= {"headline": headline(result), "name": review.title if review else "Data room"}
    files: dict[str, str | bytes] = {name: render(f"{name}.j2", **context) for name in ("room.html", "room.md")}
    files["room.json"] = result.model_dump_json(indent=1)
    return files | {f"review/{name}": content for name, content in (folder.files_of(review) if review else {}).items()}


def show(result: RoomResult, target: Path) -> None:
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
    table.add_row("Report", str(target / "room.html"))
    console().print(table)
