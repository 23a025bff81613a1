"""Joins a room's child runs: after each step of the claim checker, it waits for the children that the step started."""

from collections.abc import Iterator

from tieout_agents.aggregator.guard import check_current, stale
from tieout_contracts.audits.room import (
    COMPLY,
    REVIEW,
    ClaimsChecked,
    ClaimsTied,
    RoomRead,
    RoomResult,
    RoomSearched,
    RoomSorted,
    RoomStep,
)
from tieout_contracts.base import Message, Outcome, Reply
from tieout_contracts.events import CHILD_SEPARATOR, ChildCompleted, Finished
from tieout_shared.agent import Agent, Run

STEPS: tuple[type[RoomStep], ...] = (RoomSorted, ClaimsTied, ClaimsChecked)


def advance(_: Message, run: Run) -> Iterator[Message]:
    """Works from the log alone, so any event in any order moves the room on as far as it can go."""
    steps, replies, events = [], {}, []
    for expected in STEPS:
        if not (event := run.find(expected)):
            break
        steps.append(step := event.open(expected))
        events.append(event)
        for index in reversed(step.children):
            if not (child := run.find(ChildCompleted, index)):
                return
            events.append(child)
            replies[index] = child.open(ChildCompleted).reply
    if fault := check_current(events, run) or failed_child(replies, run):
        yield fault
        return
    match steps:
        case [RoomSorted() as room]:
            yield RoomRead(room=room, replies=replies)
        case [_, ClaimsTied() as tied]:
            yield RoomSearched(tied=tied, replies={index: replies[index] for index in tied.children})
        case [RoomSorted() as room, _, ClaimsChecked() as checked]:
            yield composed(room, checked, replies)


def failed_child(replies: dict[int, Reply], run: Run) -> Finished | None:
    for index, reply in sorted(replies.items()):
        if reply.run_id != f"{run.id}{CHILD_SEPARATOR}{index}":
            return stale(f"the room's {reply.kind} belongs to another run")
        if reply.outcome == "incomplete":
            return Finished(outcome="incomplete", error=f"The room's {reply.kind} did not finish. {reply.error}")
    return None


def composed(room: RoomSorted, checked: ClaimsChecked, replies: dict[int, Reply]) -> Finished:
    review, compliance = replies.get(REVIEW), replies.get(COMPLY)
    result = RoomResult(
        files=room.files,
        missing=checked.missing,
        claims=checked.claims,
        review=review.result if review else None,
        review_outcome=review.outcome if review else None,
        compliance=compliance.result if compliance else None,
    )
    # What could not be checked never looks like a pass.
    blocked = checked.missing or any(claim.status == "differs" for claim in checked.claims)
    outcome: Outcome = "passed"
    if result.review_outcome == "needs_input":
        outcome = "needs_input"
    elif blocked or any(reply and reply.outcome != "passed" for reply in (review, compliance)):
        outcome = "failed"
    return Finished(outcome=outcome, result=result.to_json())


JOINS: Agent = dict.fromkeys((*STEPS, ChildCompleted), advance)
