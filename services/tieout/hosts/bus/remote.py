"""Sends a run over the bus and waits for its completion event."""

import asyncio
from collections.abc import Mapping

import nats
from nats.aio.client import Client

from tieout.hosts.bus.log import StreamLog, subject
from tieout.hosts.runtime import DEFAULT_DEADLINE_SECONDS, Progress
from tieout_contracts.base import Refusal, Reply
from tieout_contracts.events import Event, RunCompleted


class BusHost:
    def __init__(self, url: str, patience: float = 2 * DEFAULT_DEADLINE_SECONDS) -> None:
        self.url, self.patience = url, patience
        self.connection: Client | None = None
        self.connecting = asyncio.Lock()

    async def run(self, opening: Event, blobs: Mapping[str, bytes], progress: Progress | None = None) -> Reply:
        try:
            async with asyncio.timeout(self.patience):
                return await self._run(opening, blobs, progress)
        except (OSError, nats.errors.Error) as error:
            cause = f"No answer came from the bus ({type(error).__name__})."
            return Reply(run_id=opening.run_id, kind=opening.kind, outcome="incomplete", error=cause)

    async def _run(self, opening: Event, blobs: Mapping[str, bytes], progress: Progress | None) -> Reply:
        async with self.connecting:
            self.connection = self.connection or await nats.connect(self.url, max_reconnect_attempts=1)
        log = await StreamLog.open(self.connection)
        for digest, content in blobs.items():
            await log.put_blob(opening.run_id, digest, content)
        if not await log.write(opening):
            first = await log.read(opening.run_id, opening.type)
            if first and first.input_digest != opening.input_digest:
                raise Refusal(f"Run {opening.run_id} already exists with other content.")
        events = await log.jetstream.subscribe(subject(opening.run_id), ordered_consumer=True)
        try:
            while True:
                event = await log.decode((await events.next_msg(timeout=None)).data)
                if progress:
                    progress(event)
                if event.type == RunCompleted.event_type():
                    return event.open(RunCompleted).reply
        finally:
            await events.unsubscribe()

    async def close(self) -> None:
        if self.connection:
            await self.connection.close()
