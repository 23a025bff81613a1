"""Submits a run and follows it, with only a submitter's rights."""

import asyncio
import json
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime

from nats.aio.msg import Msg

from tieout import telemetry
from tieout.hosts.bus.connection import BusUnavailable
from tieout.hosts.bus.log import event_in
from tieout.hosts.bus.store import BusFull, Entry, Store
from tieout.hosts.bus.subjects import TODAY_HEADER, Address, live
from tieout_contracts.base import Refusal
from tieout_contracts.events import Event, RunRequested

POLL_SECONDS = 3
"""A live notice is lost when a server fails, so whoever waits also looks."""
READS = 3


class RunExists(Refusal):
    def __init__(self, run_id: str) -> None:
        super().__init__(f"Run {run_id} already exists with other content.")


async def submit(store: Store, address: Address, opening: Event, blobs: Mapping[str, bytes]) -> bool:
    """False if the run was submitted before. Files go first, so that an accepted request has all of its own."""
    # A completion is looked for first, since it is the last of a run to expire.
    if not (earlier := await store.get(address.completion)):
        try:
            for digest, content in blobs.items():
                await store.put_file(address.submitted, digest, content)
            body = json.dumps(opening.open(RunRequested).request).encode()
            if await store.put(address.request, body, telemetry.carrying({TODAY_HEADER: str(opening.as_of)})):
                return True
        except BusFull:
            if not await store.get(address.request):
                raise
        earlier = await store.get(address.request)
    if earlier and (await whole_event(earlier, store)).input_digest != opening.input_digest:
        raise RunExists(address.root)
    return False


@asynccontextmanager
async def listening(store: Store, pattern: str) -> AsyncIterator[asyncio.Queue[Entry]]:
    """The events that are stored from now on."""
    notices: asyncio.Queue[Entry] = asyncio.Queue()

    async def note(message: Msg) -> None:
        headers = message.headers or {}
        subject, sequence = headers["Nats-Subject"], int(headers["Nats-Sequence"])
        notices.put_nowait(Entry(subject, sequence, datetime.now(UTC), headers, message.data))

    subscription = await store.connection.subscribe(live(pattern), cb=note)
    try:
        yield notices
    finally:
        if not store.connection.is_closed:
            await subscription.unsubscribe()


async def until_completed(store: Store, address: Address, notices: asyncio.Queue[Entry]) -> AsyncIterator[Entry]:
    """Each notice, with the completion event last."""
    entry = None
    while not (entry and entry.subject == address.completion):
        try:
            async with asyncio.timeout(POLL_SECONDS):
                entry = await notices.get()
        except TimeoutError:
            entry = await store.get(address.completion)
        if entry:
            yield entry


async def whole_event(entry: Entry, store: Store) -> Event:
    """The replica that answers may not have all of a large event's file yet."""
    for _ in range(READS):
        with suppress(ValueError):
            return await event_in(entry, store)
        await asyncio.sleep(1)
    raise BusUnavailable("An event of the run cannot be read.")
