"""What both hosts do with one delivered event: call the agent, and write what it yields."""

import asyncio
from collections.abc import Callable, Coroutine, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any, Protocol

from tieout.hosts.threads import in_thread
from tieout_contracts.base import FileRef, Message, Refusal, Reply
from tieout_contracts.events import (
    CHILD_SEPARATOR,
    ChildCompleted,
    ChildRequested,
    Event,
    Finished,
    RunCompleted,
    RunRequested,
)
from tieout_shared.agent import Agent

Progress = Callable[[Event], None]

DEFAULT_DEADLINE_SECONDS = 600.0


class RunLog(Protocol):
    async def write(self, event: Event) -> bool:
        """Write unless the run has an event of that type and attempt; say whether it was written."""

    async def read(self, run_id: str, event_type: str, attempt: int = 0) -> Event | None: ...

    def recall(self, run_id: str, event_type: str, attempt: int = 0) -> Event | None:
        """`read`, if this process already has the event. Any thread may call it."""

    async def history(self, run_id: str) -> list[Event]: ...

    async def put_blob(self, run_id: str, digest: str, content: bytes) -> None: ...

    async def get_blob(self, run_id: str, digest: str) -> bytes | None: ...


class Host(Protocol):
    async def run(self, opening: Event, blobs: Mapping[str, bytes], progress: Progress | None = None) -> Reply: ...

    async def close(self) -> None: ...


@dataclass(frozen=True)
class HostedRun:
    """Gives an agent, which works in a thread, blocking access to the host's log."""

    event: Event
    log: RunLog
    loop: asyncio.AbstractEventLoop
    agent: str
    claude_allowed: bool

    @property
    def id(self) -> str:
        return self.event.run_id

    @property
    def as_of(self) -> date:
        return self.event.as_of

    def record(self, message: Message) -> bool:
        # With no cause, it does not count as the agent's answer to the event.
        event = self.event.followed_by(message, self.agent).model_copy(update={"caused_by": None})
        return self._wait(self.log.write(event))

    def read(self, file: FileRef) -> bytes:
        content = self._wait(self.log.get_blob(self.event.root_id, file.digest))
        if content is None or FileRef.of(file.name, content) != file:
            raise Refusal(f"{file.name} was not uploaded under the digest that the request gives.")
        return content

    def store(self, name: str, content: bytes) -> FileRef:
        file = FileRef.of(name, content)
        self._wait(self.log.put_blob(self.event.root_id, file.digest, content))
        return file

    def find(self, message: type[Message], attempt: int = 0) -> Event | None:
        key = self.id, message.event_type(), attempt
        return self.log.recall(*key) or self._wait(self.log.read(*key))

    def history(self) -> list[Event]:
        return self._wait(self.log.history(self.id))

    def _wait[T](self, call: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(call, self.loop).result()


async def deliver(name: str, agent: Agent, event: Event, log: RunLog, *, claude_allowed: bool = False) -> None:
    """A crash propagates, for the host to retry or to report with `give_up`."""
    expected = next(message for message in agent if message.event_type() == event.type)
    run = HostedRun(event, log, asyncio.get_running_loop(), name, claude_allowed)
    try:
        messages = await in_thread(lambda: list(agent[expected](event.open(expected), run)))
    except Refusal as refusal:
        messages = [Finished(outcome="refused", error=str(refusal))]
    for message in messages:
        await publish(event.followed_by(message, name), log)


def crashed(name: str, error: BaseException) -> str:
    return f"{name} crashed with {type(error).__name__}."


async def give_up(name: str, event: Event, cause: str, log: RunLog) -> None:
    reply = Reply(run_id=event.run_id, kind=event.kind, outcome="incomplete", error=cause)
    # A broken aggregator cannot be asked to end the run.
    message = RunCompleted(reply=reply) if name == "aggregator" else Finished(outcome="incomplete", error=cause)
    await publish(event.followed_by(message, name), log)


async def publish(event: Event, log: RunLog) -> None:
    """Write the event, then carry it across the link between a run and its child."""
    written = await log.write(event)
    parent_id, _, index = event.run_id.rpartition(CHILD_SEPARATOR)
    if not (isinstance(event.data, ChildRequested) or (isinstance(event.data, RunCompleted) and parent_id)):
        return
    # After a redelivery, the event that counts is the one in the log.
    first = event if written else await log.read(event.run_id, event.type, event.attempt) or event
    if isinstance(event.data, ChildRequested):
        child_id = f"{event.run_id}{CHILD_SEPARATOR}{event.attempt}"
        await log.write(Event.opening(child_id, first.open(ChildRequested).request, event.as_of))
    elif parent := await log.read(parent_id, RunRequested.event_type()):
        message = ChildCompleted(index=int(index), reply=first.open(RunCompleted).reply)
        await log.write(parent.followed_by(message, event.producer))
