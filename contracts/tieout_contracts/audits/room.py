"""room: does the deck agree with the model?"""

from typing import Literal

from pydantic import Field

from tieout_contracts.base import Contract, FileRef, Json, Message, Outcome, Reply, Request
from tieout_contracts.company import Company

MOST_DOCUMENTS = 200
EXTRACT, COMPLY, REVIEW, FIRST_SEARCH = range(4)
"""The indexes of a room's child runs."""


class RoomRequest(Request):
    to = ("claim_checker",)
    kind: Literal["room"] = "room"
    documents: tuple[FileRef, ...] = Field(min_length=1, max_length=MOST_DOCUMENTS)
    company: Company = Field(default_factory=Company)
    scale: float | None = Field(default=None, gt=0, le=1e12, description="As for a review.")
    model_name: str | None = Field(default=None, description="Which document is the model, where several could be.")
    deck_name: str | None = Field(default=None, description="Which document is the deck.")


class Filed(Contract):
    """What a document was taken for."""

    file: FileRef
    role: Literal["model", "deck", "supporting", "other", "unread"]
    why: str


class Passage(Contract):
    file: str
    page: int
    text: str


class Claim(Contract):
    text: str
    file: str
    page: int
    status: Literal["agrees", "differs", "supported", "unsupported"]
    metric: str | None = None
    figure: str | None = Field(default=None, description="The number as the deck writes it.")
    claimed: float | None = None
    unit: Literal["money", "percent", "multiple", "months", "count"] | None = None
    currency: str | None = None
    period: str | None = None
    stated_as: Literal["achieved", "planned"] | None = None
    found: float | None = None
    cell: str | None = Field(default=None, description="The last of `cells`.")
    cells: tuple[str, ...] = ()
    passage: Passage | None = None
    note: str = ""


class RoomStep(Message):
    to = ("aggregator",)
    children: tuple[int, ...]
    """The child runs to wait for before the next step."""


class RoomSorted(RoomStep):
    company: Company
    scale: float | None
    files: tuple[Filed, ...]

    def taken_for(self, role: str) -> list[FileRef]:
        return [filed.file for filed in self.files if filed.role == role]


class RoomRead(Message):
    to = ("claim_checker",)
    room: RoomSorted
    replies: dict[int, Reply]


class ClaimsTied(RoomStep):
    claims: tuple[Claim, ...]
    searches: dict[int, int] = Field(description="The child run that looks for each claim, by the claim's position.")
    missing: tuple[str, ...]


class RoomSearched(Message):
    to = ("claim_checker",)
    tied: ClaimsTied
    replies: dict[int, Reply]


class ClaimsChecked(RoomStep):
    claims: tuple[Claim, ...]
    missing: tuple[str, ...]


class RoomResult(Contract):
    schema_version: Literal[1] = 1
    files: tuple[Filed, ...]
    question: str | None = Field(default=None, description="What must be answered before the room can be checked.")
    missing: tuple[str, ...] = Field(default=(), description="What could not be checked, and why.")
    claims: tuple[Claim, ...] = Field(default=(), description="Disagreements first.")
    review: Json | None = None
    review_outcome: Outcome | None = None
    compliance: Json | None = None


REQUEST, RESULT = RoomRequest, RoomResult
