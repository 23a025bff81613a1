"""Wires the gateway together."""

import asyncio
import signal
import sys
from collections import defaultdict
from importlib.metadata import version

import uvicorn
import uvloop
from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse, PlainTextResponse

from tieout import telemetry
from tieout.gateway import runs
from tieout.gateway.access import Access, GatewaySettings
from tieout.hosts.bus.connection import BusUnavailable, connect
from tieout.hosts.bus.health import missing
from tieout.hosts.bus.store import BusFull, Store
from tieout.hosts.bus.submitting import RunExists
from tieout.telemetry.logs import log_as_json
from tieout_contracts.base import Refusal

UPLOADS_AT_ONCE = 4
"""For each owner. An upload is held in memory until it is on the bus."""
STATUSES: dict[type[Exception], int] = {Refusal: 400, RunExists: 409, BusFull: 503, BusUnavailable: 503}


def application(settings: GatewaySettings) -> FastAPI:
    app = FastAPI(
        title="Tieout",
        version=version("tieout"),
        max_body_size=int(settings.gateway_max_bytes),
        # The documentation pages load scripts from a CDN, and the framework's own logs quote what callers send.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "logs": False},
    )
    app.state.settings, app.state.access = settings, Access(settings)
    app.state.uploading = defaultdict(lambda: asyncio.Semaphore(UPLOADS_AT_ONCE))
    app.include_router(runs.router)
    for fault in STATUSES:
        app.add_exception_handler(fault, explained)

    @app.get("/healthz", tags=["health"])
    async def liveness() -> PlainTextResponse:
        return PlainTextResponse(status_code=503 if app.state.store.connection.is_closed else 200)

    @app.get("/readyz", tags=["health"])
    async def readiness() -> PlainTextResponse:
        faults = await missing(app.state.store.connection, [])
        return PlainTextResponse("\n".join(faults), 503 if faults else 200)

    return app


async def explained(_: Request, fault: Exception) -> JSONResponse:
    status = next(STATUSES[kind] for kind in type(fault).__mro__ if kind in STATUSES)
    return JSONResponse({"detail": str(fault)}, status)


async def serve(app: FastAPI, settings: GatewaySettings) -> None:
    """It connects before uvicorn starts, which would put off a signal until the bus had answered."""
    host, port, drain = settings.gateway_host, settings.gateway_port, int(settings.drain)
    config = uvicorn.Config(app, host, port, log_config=None, access_log=False, timeout_graceful_shutdown=drain)
    async with await connect(settings, wait=True) as connection:
        app.state.store = Store(connection, settings.bus_timeout)
        await uvicorn.Server(config).serve()


def run_gateway(settings: GatewaySettings) -> None:
    """A whole process: it serves until SIGTERM or SIGINT."""
    app = application(settings)
    log_as_json()
    telemetry.export_as("gateway")
    # uvicorn drains, and then passes the signal on. An ordinary exit lets telemetry send what it holds.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    uvloop.run(serve(app, settings))
