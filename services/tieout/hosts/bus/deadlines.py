"""Ends the runs that nothing is left to end. A request's own redelivery is its timer."""

import asyncio
import logging
import time
from datetime import UTC, datetime
from functools import partial

from nats.aio.msg import Msg

from tieout import telemetry
from tieout.hosts.bus.log import StreamLog
from tieout.hosts.bus.store import Entry
from tieout.hosts.bus.streams import REQUESTS, route_of
from tieout.hosts.bus.subjects import TOKEN
from tieout.hosts.bus.worker import Worker
from tieout_contracts.events import CHILD_SEPARATOR, DeadlinePassed, Event, RunCompleted, RunRequested

logger = logging.getLogger(__name__)

FIRST_LOOK_SECONDS = 2
"""Requests come in order, so waiting for one costs the next nothing; most runs have ended by then."""
GRACE_SECONDS = 60
"""After an outage, the other agents get this long to come back."""


async def watch(worker: Worker, message: Msg) -> None:
    log, deadline = worker.log_of(message), worker.settings.deadline
    await asyncio.sleep(min(FIRST_LOOK_SECONDS, FIRST_LOOK_SECONDS - log.entry.age))
    if not TOKEN.fullmatch(log.address.root) or not await log.is_open():
        return await message.ack()
    grace = worker.store.troubled_at + min(deadline, GRACE_SECONDS) - time.monotonic()
    wait = max(grace, min(deadline - log.entry.age, 2 * log.entry.age))
    if wait <= 0:
        try:
            wait = await look(worker, log)
        except Exception as error:
            await worker.bury("aggregator", log, error)
    return await message.nak(delay=max(wait, 1))


async def look(worker: Worker, log: StreamLog) -> float:
    """Expires the run if it is stuck. Returns the seconds until it should be looked at again."""
    deadline, timeline = worker.settings.deadline, await log.timeline()
    latest, _ = timeline[-1]
    if latest.age < deadline:
        return deadline - latest.age
    ended = {event.run_id for _, event in timeline if event.type == RunCompleted.event_type()}
    answered = {(event.run_id, event.caused_by, event.producer) for _, event in timeline}
    waiting = [
        (agent, entry, event)
        for entry, event in timeline
        for agent in event.awaits
        if event.run_id not in ended and (event.run_id, event.key, agent) not in answered
    ]
    for agent, entry, event in waiting:
        if await is_queued(agent, entry, event, log, deadline):
            return deadline
    with telemetry.span("deadline", log.address.root, latest.headers):
        # A join that read a lagging leader has missed a result. It gets another chance.
        for agent, _, event in waiting:
            if agent == "aggregator":
                await worker.deliver(agent, event, log)
        if len(await log.store.subjects(log.address.event())) < len(timeline):
            await expire(worker, log, {event.run_id for _, event in timeline} - ended)
    return 0


async def is_queued(agent: str, entry: Entry, event: Event, log: StreamLog, deadline: float) -> bool:
    """Whether a replica that is at work has yet to settle the event. It will, by the stage's own deadline."""
    route = REQUESTS if entry.subject == log.address.request else route_of(agent, event.type)
    info = await log.store.optional(partial(log.store.jetstream.consumer_info, route.stream, route.name))
    if not (info and info.ack_floor and info.delivered) or info.ack_floor.stream_seq >= entry.sequence:
        return False
    activity = filter(None, (info.delivered.last_active, info.ack_floor.last_active))
    return bool(info.num_waiting) or any((datetime.now(UTC) - at).total_seconds() < deadline for at in activity)


async def expire(worker: Worker, log: StreamLog, open_runs: set[str]) -> None:
    """Children go first: their parent may still make something of the others' results."""
    parents = {run_id.rpartition(CHILD_SEPARATOR)[0] for run_id in open_runs}
    for run_id in open_runs - parents:
        logger.warning("The deadline of %s has passed", run_id)
        if opening := await log.read(run_id, RunRequested.event_type()):
            await worker.deliver("aggregator", opening.followed_by(DeadlinePassed(), "host"), log)
