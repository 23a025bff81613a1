from collections.abc import Iterator

from tieout_agents.aggregator import flows
from tieout_agents.aggregator.guard import check_current, unanswered
from tieout_contracts.audits import parse_request
from tieout_contracts.base import Message, Reply
from tieout_contracts.events import DeadlinePassed, Finished, RunCompleted, RunRequested
from tieout_shared.agent import Agent, Run


def admit(message: RunRequested, run: Run) -> Iterator[Message]:
    yield parse_request(message.request)


def complete(message: Finished, run: Run) -> Iterator[RunCompleted]:
    ending = check_current([run.event], run) or message
    yield RunCompleted(reply=Reply(run_id=run.id, kind=run.event.kind, **dict(ending)))


def expire(_: DeadlinePassed, run: Run) -> Iterator[RunCompleted]:
    history = run.history()
    if finished := next((event for event in history if event.type == Finished.event_type()), None):
        ending = check_current([finished], run) or finished.open(Finished)
    else:
        ending = Finished(outcome="incomplete", error=f"No result came from {', '.join(unanswered(history))}.")
    yield RunCompleted(reply=Reply(run_id=run.id, kind=run.event.kind, **dict(ending)))


AGENT: Agent = {RunRequested: admit, Finished: complete, DeadlinePassed: expire, **flows.joins()}
