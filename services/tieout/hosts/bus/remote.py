"""The bus as a client's host."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress

from tieout import telemetry
from tieout.hosts.bus.connection import BusUnavailable, connect
from tieout.hosts.bus.settings import Settings
from tieout.hosts.bus.store import Store
from tieout.hosts.bus.subjects import Address
from tieout.hosts.bus.submitting import RunExists, listening, submit, until_completed, whole_event
from tieout.hosts.runtime import Progress
from tieout_contracts.base import Reply
from tieout_contracts.events import Event, RunCompleted


class BusHost:
    """Any number of concurrent runs share one connection."""

    def __init__(self, url: str | None = None) -> None:
        self.url = url
        self.store: Store | None = None
        self.connecting: asyncio.Task[tuple[Store, Settings]] | None = None

    async def run(self, opening: Event, blobs: Mapping[str, bytes], progress: Progress | None = None) -> Reply:
        try:
            store, settings = await self._connected()
            with telemetry.span(f"audit {opening.kind}", opening.run_id):
                async with asyncio.timeout(settings.patience):
                    return await self._run(store, Address(settings.owner, opening.run_id), opening, blobs, progress)
        except BusUnavailable as error:
            cause = str(error)
        except TimeoutError:
            cause = f"The run has not ended yet. Submit run_id {opening.run_id} again to go on waiting."
        return Reply(run_id=opening.run_id, kind=opening.kind, outcome="incomplete", error=cause)

    async def close(self) -> None:
        if self.store:
            with suppress(OSError):
                await self.store.connection.close()

    async def _run(
        self, store: Store, address: Address, opening: Event, blobs: Mapping[str, bytes], progress: Progress | None
    ) -> Reply:
        async with listening(store, address.event() if progress else address.completion) as notices:
            if not await submit(store, address, opening, blobs) and (ended := await store.get(address.completion)):
                notices.put_nowait(ended)
            if progress:
                progress(opening)
            async for entry in until_completed(store, address, notices):
                event = await whole_event(entry, store)
                if progress:
                    progress(event)
        if event.input_digest != opening.input_digest:
            raise RunExists(address.root)
        return event.open(RunCompleted).reply

    async def _connected(self) -> tuple[Store, Settings]:
        """Runs that start together share one attempt to connect, and its failure."""
        usable = self.store and not self.store.connection.is_closed
        if not self.connecting or (self.connecting.done() and not usable):
            self.connecting = asyncio.create_task(self._connect())
        return await asyncio.shield(self.connecting)

    async def _connect(self) -> tuple[Store, Settings]:
        settings = Settings.read(nats_url=self.url)
        telemetry.export_as("client")
        self.store = Store(await connect(settings), settings.bus_timeout, direct=True)
        return self.store, settings
