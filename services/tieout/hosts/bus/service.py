"""Hosts agents on the bus."""

import asyncio
import gc
import logging
import signal
from collections.abc import Mapping
from contextlib import suppress
from functools import partial

import nats.errors
import uvloop

from tieout import telemetry
from tieout.hosts.bus.connection import BusUnavailable, connect
from tieout.hosts.bus.deadlines import watch
from tieout.hosts.bus.health import Health
from tieout.hosts.bus.pulling import Puller
from tieout.hosts.bus.settings import Settings
from tieout.hosts.bus.store import Store
from tieout.hosts.bus.streams import DEADLINES, provision, routes_of
from tieout.hosts.bus.worker import Worker
from tieout.telemetry.logs import log_as_json
from tieout_shared.agent import Agent

logger = logging.getLogger(__name__)

WATCH_SLOTS = 32


async def serve(agents: Mapping[str, Agent], settings: Settings) -> None:
    """Runs until it is cancelled, then drains."""
    health, closed, routes = Health(settings), asyncio.Event(), routes_of(agents)

    async def note_closed() -> None:
        closed.set()

    connection = await connect(settings, wait=True, on_close=note_closed)
    store = Store(connection)
    worker = Worker(store, agents, settings)
    pullers = [
        Puller(connection, route, WATCH_SLOTS, partial(watch, worker))
        if route == DEADLINES
        else Puller(connection, route, settings.concurrency, partial(worker.work, route.agent))
        for route in routes
    ]
    if settings.provision:
        await store.persist(partial(provision, store.jetstream, settings, routes, update=False))
    monitor = asyncio.create_task(health.monitor(worker, routes))
    pulling = [await puller.start() for puller in pullers]
    try:
        logger.info("Serving %s", ", ".join(agents))
        await closed.wait()
        raise BusUnavailable(f"The server closed the connection: {connection.last_error}.")
    finally:
        monitor.cancel()
        health.unready = ["draining"]
        await asyncio.gather(*(puller.drain(settings.drain) for puller in pullers))
        for task in pulling:
            task.cancel()
        with suppress(TimeoutError, OSError, nats.errors.Error):
            await asyncio.wait_for(connection.close(), 2)


def run_service(agents: Mapping[str, Agent], settings: Settings) -> None:
    """A whole process: it serves until SIGTERM or SIGINT."""
    log_as_json()
    telemetry.export_as(next(iter(agents)) if len(agents) == 1 else "agents")

    async def until_signalled() -> None:
        serving = asyncio.create_task(serve(agents, settings))
        for stop in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(stop, serving.cancel)
        with suppress(asyncio.CancelledError):
            await serving

    # What start-up made lives for ever, and need not be walked by every collection.
    gc.freeze()
    # A command collects seldom, since it soon exits. A service would pile up the workbooks of past runs.
    gc.set_threshold(10_000, 3, 3)
    uvloop.run(until_signalled())
    logger.info("Stopped")
