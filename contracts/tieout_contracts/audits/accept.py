"""accept: acceptance criteria against the evidence of a hand-off."""

import re
from typing import Annotated, Literal

from pydantic import Field

from tieout_contracts.base import Contract, FileRef, Request

MOST_CRITERIA, MOST_FILES = 500, 5000
BEFORE, AFTER = "before", "after"
LONE_SOURCE = "module.py"
"""The name of a file given alone as one side, so that the two sides compare whatever they were called."""
SUMMARY = re.compile(r"\.(md|markdown|rst)$|(hand.?off|summary)[^.]*(\.txt|\.ya?ml)?$|hand.?off.*\.json$", re.I)

Criterion = Annotated[str, Field(pattern=r"\S", max_length=2000)]


class AcceptRequest(Request):
    to = ("chain_reviewer",)
    kind: Literal["accept"] = "accept"
    criteria: tuple[Criterion, ...] = Field(min_length=1, max_length=MOST_CRITERIA)
    evidence: tuple[FileRef, ...] = Field(
        default=(), max_length=MOST_FILES, description="Sources are named before/PATH and after/PATH."
    )
    unreadable: tuple[str, ...] = Field(
        default=(), max_length=MOST_FILES, description="Evidence that was named, and that the client could not read."
    )


class CriterionResult(Contract):
    criterion: str
    passed: bool
    feedback: str
    decided_by: Literal["code", "claude"] = "code"


class AcceptResult(Contract):
    verdict: Literal["approved", "needs_changes", "rejected"]
    criteria: tuple[CriterionResult, ...]
    summary: str
    follow_ups: tuple[str, ...]


def is_source(name: str) -> bool:
    return name.startswith((f"{BEFORE}/", f"{AFTER}/"))


def is_summary(name: str) -> bool:
    """A summary points to evidence, and is none itself."""
    return not is_source(name) and bool(SUMMARY.search(name.rpartition("/")[2]))


REQUEST, RESULT = AcceptRequest, AcceptResult
