"""A system of two small agents, for tests of how events are delivered."""

import asyncio
import uuid
from datetime import date

from support.bus import SLOW
from tieout.hosts.bus.remote import BusHost
from tieout_agents.aggregator.agent import complete, expire
from tieout_contracts.base import FileRef, Message
from tieout_contracts.events import ChildCompleted, ChildRequested, DeadlinePassed, Event, Finished, RunRequested


class Job(Message):
    to = ("worker",)
    request: dict


class Lost(Message):
    to = ("absentee",)


def admit(message, _):
    children = [ChildRequested(index=n, request=part) for n, part in enumerate(message.request.get("parts", ()))]
    return children or [Lost() if message.request.get("lost") else Job(request=message.request)]


def join(_, run):
    parts = run.find(RunRequested).open(RunRequested).request["parts"]
    ended = sorted((event for event in run.history() if event.type == "child_completed"), key=lambda one: one.attempt)
    if len(ended) == len(parts):
        replies = [event.open(ChildCompleted).reply for event in ended]
        yield Finished(outcome="passed", result={reply.run_id: reply.result or reply.error for reply in replies})


def toy(work):
    """A system of two agents: the real guard, and a worker whose `work(request, run)` gives the result.

    A request with `parts` starts a child run for each, and one marked `lost` waits for an agent that does not exist.
    """
    guard = {Finished: complete, DeadlinePassed: expire}
    return {
        "aggregator": guard | {RunRequested: admit, ChildCompleted: join},
        "worker": {Job: lambda job, run: [Finished(outcome="passed", result=work(job.request, run))]},
    }


def echo(request, _):
    return request


def only(name, agents):
    return {name: agents[name]}


def opening(run_id=None, **request):
    return Event.opening(run_id or uuid.uuid4().hex, {"kind": "toy"} | request, date(2027, 1, 4))


async def ask(url, run_id=None, files=(), **request):
    host = BusHost(url)
    try:
        async with asyncio.timeout(SLOW):
            return await host.run(opening(run_id, **request), {FileRef.of("", file).digest: file for file in files})
    finally:
        await host.close()
