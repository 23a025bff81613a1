from collections.abc import Iterator
from functools import lru_cache, partial

from tieout_agents.aggregator import flows
from tieout_agents.aggregator.guard import check_current, unanswered
from tieout_contracts.audits import parse_request
from tieout_contracts.base import Message, Reply
from tieout_contracts.events import DeadlinePassed, Finished, RunCompleted, RunRequested
from tieout_shared.agent import Agent, Handler, Run


def admit(message: RunRequested, run: Run) -> Iterator[Message]:
    yield parse_request(message.request)


def completion(ending: Finished, run: Run) -> RunCompleted:
    return RunCompleted(reply=Reply(run_id=run.id, kind=run.event.kind, **dict(ending)))


def complete(message: Finished, run: Run) -> Iterator[RunCompleted]:
    yield completion(check_current([run.event], run) or message, run)


def join(handle: Handler, message: Message, run: Run) -> Iterator[Message]:
    """A flow that finishes a run is already in the aggregator, so its result needs no trip through the log."""
    for answer in handle(message, run):
        yield from complete(answer, run) if isinstance(answer, Finished) else [answer]


def expire(_: DeadlinePassed, run: Run) -> Iterator[RunCompleted]:
    history = run.history()
    if finished := next((event for event in history if event.type == Finished.event_type()), None):
        ending = check_current([finished], run) or finished.open(Finished)
    else:
        ending = Finished(outcome="incomplete", error=f"No result came from {', '.join(unanswered(history))}.")
    yield completion(ending, run)


def agent_for(kind: str | None) -> Agent:
    joins = {message: partial(join, handle) for message, handle in flows.joins(kind).items()}
    return {RunRequested: admit, Finished: complete, DeadlinePassed: expire, **joins}


AGENT = lru_cache(agent_for)
