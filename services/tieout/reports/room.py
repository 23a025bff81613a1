"""A data room's result as room.html and room.md beside the review's own files."""

from collections import Counter
from typing import Any

from tieout.reports import folder
from tieout.reports.rendering import render
from tieout.reports.saving import Files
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
