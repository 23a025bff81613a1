"""The completeness guard and strict compose. Neither has an override."""

from collections.abc import Iterable

from tieout_contracts.base import Message
from tieout_contracts.events import ChildCompleted, ChildRequested, Event, Finished, RunRequested
from tieout_shared.agent import Run


def gather(run: Run, *expected: type[Message]) -> list[Event] | None:
    """Every expected event, or null while one is still to come."""
    events = []
    for message in expected:
        if not (event := run.event if run.event.type == message.event_type() else run.find(message)):
            return None
        events.append(event)
    return events


def check_current(events: Iterable[Event], run: Run) -> Finished | None:
    """Ends the run if an event was computed for another run, or from another request."""
    opening = run.find(RunRequested)
    for event in events:
        if not opening or (event.run_id, event.input_digest) != (opening.run_id, opening.input_digest):
            return stale(f"the result of {event.producer} belongs to another run or to other inputs")
    return None


def stale(cause: str) -> Finished:
    return Finished(outcome="incomplete", error=f"STALE_ARTIFACT: {cause}.")


def unanswered(history: list[Event]) -> list[str]:
    answered = {(event.caused_by, event.producer) for event in history}
    silent = {agent for event in history for agent in event.awaits if (event.key, agent) not in answered}
    ended = {event.attempt for event in history if event.type == ChildCompleted.event_type()}
    children = (event.open(ChildRequested) for event in history if event.type == ChildRequested.event_type())
    silent |= {f"the {child.request.get('kind')} audit" for child in children if child.index not in ended}
    # The aggregator rightly says nothing while it waits for the others.
    return sorted(silent - {"aggregator"}) or ["aggregator"]
