"""Sees one delivered event through: its deadline, its retries and, if all fail, its dead letter."""

import asyncio
import logging
import re
import time
from collections.abc import Mapping
from contextlib import suppress

from nats.aio.msg import Msg

from tieout import telemetry
from tieout.hosts.bus.log import RunOver, StreamLog
from tieout.hosts.bus.recent import Recent
from tieout.hosts.bus.settings import Settings
from tieout.hosts.bus.store import Entry, Store
from tieout.hosts.bus.subjects import TOKEN
from tieout.hosts.runtime import crashed, deliver, give_up
from tieout_contracts.base import Reply
from tieout_contracts.events import DeadLetter, Event, RunCompleted, RunRequested
from tieout_shared.agent import Agent

logger = logging.getLogger(__name__)

DELIVERIES = 5
TRIALS = 3
"""The last deliveries are trials: made one at a time and noted beforehand, in case the event kills the process."""
ANSWERABLE = re.compile(r"(?:(?![*>])[!-~]){1,256}")


class Poison(Exception):
    """Trying again cannot help. The message is a sentence for the reply."""


class Worker:
    def __init__(self, store: Store, agents: Mapping[str, Agent], settings: Settings) -> None:
        self.store, self.agents, self.settings = store, agents, settings
        self.recent = Recent()
        self.on_trial = asyncio.Lock()
        self.overdue: set[asyncio.Task[None]] = set()
        """Handlers past their deadline. Python cannot stop a thread, so liveness asks for a restart."""

    def log_of(self, message: Msg) -> StreamLog:
        return StreamLog(self.store, Entry.delivered(message), self.recent)

    async def work(self, name: str, message: Msg) -> None:
        log, deliveries = self.log_of(message), message.metadata.num_delivered
        with telemetry.handling(name, log.address.root, log.entry.headers, deliveries):
            try:
                if not TOKEN.fullmatch(log.address.root):
                    await self.refuse_id(log)
                elif deliveries > DELIVERIES - TRIALS:
                    await self.try_alone(name, log)
                else:
                    await self.attempt(name, log)
            except RunOver:
                pass
            except Exception as error:
                telemetry.failed(error)
                if deliveries < DELIVERIES and not isinstance(error, Poison):
                    logger.warning("%s failed, and will try again", name, exc_info=True)
                    return await message.nak(delay=self.settings.backoff * 2 ** (deliveries - 1))
                await self.bury(name, log, error)
        return await message.ack()

    async def attempt(self, name: str, log: StreamLog) -> None:
        await log.check_wanted()
        event = await log.open(log.entry)
        telemetry.describe(name, event)
        await self.deliver(name, event, log)

    async def deliver(self, name: str, event: Event, log: StreamLog) -> None:
        """Time for which the bus was away does not count against the agent."""
        allowed, deadline, started = self.settings.allow_claude, self.settings.deadline, time.monotonic()
        task = asyncio.create_task(deliver(name, self.agents[name], event, log, claude_allowed=allowed))
        while (left := max(started, self.store.troubled_at) + deadline - time.monotonic()) > 0:
            await asyncio.wait([task], timeout=left)
            if task.done():
                return task.result()
        self.overdue.add(task)
        task.add_done_callback(self.forget)
        raise Poison(f"{name} missed its deadline of {deadline:g} seconds.")

    def forget(self, task: asyncio.Task[None]) -> None:
        self.overdue.discard(task)
        if not task.cancelled():
            task.exception()

    async def try_alone(self, name: str, log: StreamLog) -> None:
        """Counting trials, not deliveries, spares the events that only shared a process with a deadly one."""
        async with self.on_trial:
            await log.check_wanted()
            for number in range(TRIALS):
                if await self.store.put(log.address.trial(name, log.entry.sequence, number), b""):
                    return await self.attempt(name, log)
        raise Poison(f"{name} stopped {TRIALS} times while working on this run.")

    async def bury(self, name: str, log: StreamLog, error: Exception) -> None:
        cause = str(error) if isinstance(error, Poison) else crashed(name, error)
        try:
            event: Event | None = await log.open(log.entry)
        except ValueError:
            event = await log.read(log.address.root, RunRequested.event_type())
        if event and await log.is_open():
            owner, subject = log.address.owner, log.entry.subject
            letter = DeadLetter(run_id=event.root_id, owner=owner, agent=name, subject=subject, error=cause)
            await self.store.put(log.address.dead_letter(name), letter.model_dump_json().encode())
            logger.error("Dead letter: %s", cause, exc_info=error)
            telemetry.dead_letters.add(1, {"agent": name})
            with suppress(RunOver):
                await give_up(name, event, cause, log)

    async def refuse_id(self, log: StreamLog) -> None:
        """Any token can stand in a subject. One that is not safe to publish to gets no answer."""
        if ANSWERABLE.fullmatch(log.address.root):
            event = await log.open(log.entry)
            error = f"A run_id must match {TOKEN.pattern}."
            reply = Reply(run_id=event.run_id, kind=event.kind, outcome="refused", error=error)
            ending = event.followed_by(RunCompleted(reply=reply), "aggregator")
            await self.store.put(log.address.completion, ending.encode())
