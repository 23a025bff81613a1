"""Hosts agents on the bus."""

import asyncio
import logging
import os
import signal
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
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
from tieout_contracts.base import EXIT_CODES
from tieout_shared.agent import Agent

logger = logging.getLogger(__name__)

WATCH_SLOTS = 32
MAX_THREADS = 1024
"""The pullers bound the work. This only has to be high enough that a stuck handler never makes another wait."""


async def serve(agents: Mapping[str, Agent], settings: Settings) -> None:
    """Runs until it is cancelled, then drains."""
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(MAX_THREADS))
    health, closed, routes = Health(settings), asyncio.Event(), routes_of(agents)

    async def note_closed() -> None:
        closed.set()

    connection = await connect(settings, wait=True, closed_cb=note_closed)
    store = Store(connection)
    worker = Worker(store, agents, settings)
    pullers = [
        Puller(connection, route, WATCH_SLOTS, partial(watch, worker))
        if route == DEADLINES
        else Puller(connection, route, settings.concurrency, partial(worker.work, route.agent))
        for route in routes
    ]
    tasks = []
    try:
        if settings.provision:
            await store.persist(partial(provision, store.jetstream, settings, routes, update=False))
        tasks = [asyncio.create_task(job) for job in (health.monitor(worker, routes), *map(Puller.run, pullers))]
        logger.info("Serving %s", ", ".join(agents))
        await closed.wait()
        raise BusUnavailable(f"The server closed the connection: {connection.last_error}.")
    finally:
        if tasks:
            tasks[0].cancel()
            health.unready = ["draining"]
            await asyncio.gather(*(puller.drain(settings.drain) for puller in pullers))
        for task in tasks:
            task.cancel()
        with suppress(TimeoutError, OSError, nats.errors.Error):
            await asyncio.wait_for(connection.close(), 2)


def run_service(agents: Mapping[str, Agent], settings: Settings) -> None:
    """A whole process: it serves until SIGTERM or SIGINT."""
    log_as_json()
    telemetry.export_as(next(iter(agents)) if len(agents) == 1 else "agents")
    loop = uvloop.new_event_loop()
    serving = loop.create_task(serve(agents, settings))
    for stop in (signal.SIGINT, signal.SIGTERM):
        loop.add_signal_handler(stop, serving.cancel)
    status = 0
    try:
        loop.run_until_complete(serving)
    except asyncio.CancelledError:
        logger.info("Stopped")
    except BusUnavailable as error:
        logger.error("%s", error)
        status = EXIT_CODES["incomplete"]
    telemetry.flush()
    # An ordinary exit would wait for the threads of handlers whose work has been handed back.
    os._exit(status)
