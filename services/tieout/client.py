"""The Python interface: one request in, one reply out, embedded or over the bus."""

import asyncio
import importlib.util
import os
import uuid
from collections.abc import Mapping
from datetime import date
from typing import Any, Self
lazy from concurrent.futures import ThreadPoolExecutor

from tieout.hosts.embedded import EmbeddedHost
from tieout.hosts.runtime import Host, Progress
from tieout.hosts.threads import in_thread
from tieout.uploads import Uploads
from tieout.warming import RECALCULATING, start_child, warm_up
from tieout_contracts.audits import parse_request
from tieout_contracts.base import Refusal, Reply
from tieout_contracts.events import Event
lazy from tieout.hosts.bus.remote import BusHost


class AsyncClient:
    """Audits in this process, unless `nats_url` or TIEOUT_NATS_URL names a bus."""

    def __init__(self, nats_url: str | None = None, *, host: Host | None = None) -> None:
        self.host = host or host_at(nats_url or os.environ.get("TIEOUT_NATS_URL"))

    async def audit(self, request: Mapping[str, Any], progress: Progress | None = None) -> Reply:
        """Bad input is a `refused` reply, never an exception. `progress` is called with each event."""
        run_id = str(request.get("run_id") or uuid.uuid4().hex)
        uploads = Uploads()
        recalculates = isinstance(self.host, EmbeddedHost) and request.get("kind") in RECALCULATING
        if recalculates:
            start_child()
        try:
            checked = parse_request(await in_thread(lambda: uploads.attach(dict(request))))
            content = checked.model_dump(mode="json", by_alias=True, exclude_unset=True)
            opening = Event.opening(run_id, content, date.today())
            if recalculates:
                model = next(checked.files())
                warm_up(checked.kind, model.name, uploads.blobs.get(model.digest, b""), opening.as_of)
            return await self.host.run(opening, uploads.blobs, progress)
        except Refusal as refusal:
            return Reply(run_id=run_id, kind=str(request.get("kind")), outcome="refused", error=str(refusal))

    async def close(self) -> None:
        await self.host.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


class Client:
    """`AsyncClient` for code with no event loop of its own."""

    def __init__(self, nats_url: str | None = None) -> None:
        self.nats_url = nats_url

    def audit(self, request: Mapping[str, Any], progress: Progress | None = None) -> Reply:
        async def once() -> Reply:
            async with AsyncClient(self.nats_url) as client:
                return await client.audit(request, progress)

        try:
            asyncio.get_running_loop()
        except RuntimeError:
            pass
        else:
            # A thread of its own lets this work where a loop is already running, as in a notebook.
            with ThreadPoolExecutor(max_workers=1) as thread:
                return thread.submit(asyncio.run, once()).result()
        # A factory leaves the thread's own loop setting alone.
        return asyncio.run(once(), loop_factory=asyncio.new_event_loop)


def host_at(nats_url: str | None) -> Host:
    if not nats_url:
        return EmbeddedHost()
    if not importlib.util.find_spec("nats"):
        raise Refusal("A bus is named by --nats or TIEOUT_NATS_URL, but Tieout's `nats` extra is not installed.")
    return BusHost(nats_url)
