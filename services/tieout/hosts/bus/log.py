"""The run log on JetStream."""

import asyncio
import zlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, partial

from pydantic_core import from_json

from tieout import telemetry
from tieout.hosts.bus.recent import Recent
from tieout.hosts.bus.store import Entry, Store
from tieout.hosts.bus.subjects import INTAKE, SERIAL_HEADER, TODAY_HEADER, Address, stream_of
from tieout_contracts.events import Event, RunCompleted, RunRequested

FRESH_SECONDS = 5
"""Work on an event older than this first checks that its run has not ended or been purged."""
CATCH_UP_SECONDS = 1
OPENING = RunRequested.event_type()


class RunOver(Exception):
    """Nobody waits for this work any more."""


async def insisting[T](read: Callable[[], Awaitable[T | None]]) -> T | None:
    """For what ought to be there: a newly elected leader may answer before it has caught up."""
    if (found := await read()) is not None:
        return found
    await asyncio.sleep(CATCH_UP_SECONDS)
    return await read()


def serial_of(entry: Entry) -> str:
    if stream_of(entry.subject) == INTAKE:
        return f"{entry.sequence}-{zlib.crc32(entry.body)}"
    return entry.headers.get(SERIAL_HEADER, "")


async def event_in(entry: Entry, store: Store) -> Event:
    """A submitter sends a bare request. Its envelope is made here, so that none of it can be forged."""
    body = await store.body(entry)
    if stream_of(entry.subject) != INTAKE:
        return Event.model_validate_json(body)
    request, today = None, entry.time.date()
    with suppress(ValueError):
        request = from_json(body)
    with suppress(ValueError):
        today = date.fromisoformat(entry.headers.get(TODAY_HEADER, ""))
    return Event.opening(Address.of(entry.subject).root, request if isinstance(request, dict) else {}, today)


@dataclass(frozen=True)
class StreamLog:
    """The log of the run that `entry` belongs to, and of its children."""

    store: Store
    entry: Entry
    recent: Recent = field(default_factory=Recent)

    @cached_property
    def address(self) -> Address:
        return Address.of(self.entry.subject)

    @cached_property
    def serial(self) -> str:
        return serial_of(self.entry)

    async def write(self, event: Event) -> bool:
        await self.check_wanted()
        subject, body = self.address.event(event.run_id, event.type, event.attempt), event.encode()
        written = await self.store.put(subject, body, telemetry.carrying({SERIAL_HEADER: self.serial}))
        if written:
            self.recent.add((self.serial, subject), Event.model_validate_json(body), len(body))
            if subject == self.address.completion:
                telemetry.run_ended(event.open(RunCompleted).reply)
        return written

    async def read(self, run_id: str, event_type: str, attempt: int = 0) -> Event | None:
        subject = self._subject(run_id, event_type, attempt)
        return await (insisting(partial(self._at, subject)) if subject == self.address.request else self._at(subject))

    def recall(self, run_id: str, event_type: str, attempt: int = 0) -> Event | None:
        return self.recent.events.get((self.serial, self._subject(run_id, event_type, attempt)))

    async def history(self, run_id: str) -> list[Event]:
        subjects = await self.store.subjects(self.address.event(run_id))
        opening = [self.address.request] if run_id == self.address.root else []
        return [event for event in await asyncio.gather(*map(self._at, opening + subjects)) if event]

    async def put_blob(self, run_id: str, digest: str, content: bytes) -> None:
        await self.check_wanted()
        await self.store.put_file(self.address.logged, digest, content)

    async def get_blob(self, run_id: str, digest: str) -> bytes | None:
        async def either() -> bytes | None:
            uploaded = await self.store.get_file(self.address.submitted, digest)
            return await self.store.get_file(self.address.logged, digest) if uploaded is None else uploaded

        return await insisting(either)

    async def open(self, entry: Entry) -> Event:
        key = serial_of(entry), entry.subject
        if not (event := self.recent.events.get(key)):
            event = await event_in(entry, self.store)
            self.recent.add(key, event, len(entry.body or event.encode()))
        return event

    async def timeline(self) -> list[tuple[Entry, Event]]:
        """Every event of the run and its children, oldest first."""
        subjects = [self.address.request, *await self.store.subjects(self.address.event())]
        entries = filter(None, await asyncio.gather(*map(self.store.get, subjects)))
        return [(entry, await event_in(entry, self.store)) for entry in sorted(entries, key=lambda entry: entry.time)]

    async def is_open(self) -> bool:
        completion = self.address.completion
        if (self.serial, completion) in self.recent.events or await self.store.get(completion):
            return False
        request = await insisting(partial(self.store.get, self.address.request))
        return request is not None and serial_of(request) == self.serial

    async def check_wanted(self) -> None:
        if self.entry.age > FRESH_SECONDS and not await self.is_open():
            raise RunOver

    def _subject(self, run_id: str, event_type: str, attempt: int) -> str:
        opens_root = run_id == self.address.root and event_type == OPENING
        return self.address.request if opens_root else self.address.event(run_id, event_type, attempt)

    async def _at(self, subject: str) -> Event | None:
        if event := self.recent.events.get((self.serial, subject)):
            return event
        entry = await self.store.get(subject)
        return await self.open(entry) if entry else None
