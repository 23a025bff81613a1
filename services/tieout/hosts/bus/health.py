"""Liveness and readiness, over HTTP."""

import asyncio
import math
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import nats.errors
from nats.aio.client import Client

from tieout import telemetry
from tieout.hosts.bus.settings import Settings
from tieout.hosts.bus.streams import DEADLINES, Route
from tieout.hosts.bus.subjects import INTAKE, LOG
from tieout.hosts.bus.worker import Worker
from tieout_contracts.base import Refusal

CHECK_SECONDS = 5
STALLED_SECONDS = 120


async def missing(connection: Client, routes: list[Route]) -> list[str]:
    """What keeps a service from working. Each consumer's lag is noted on the way."""
    if not connection.is_connected:
        return ["no connection to NATS"]
    jetstream = connection.jetstream()

    async def check(name: str, route: Route | None = None) -> str | None:
        try:
            if route is None:
                await jetstream.stream_info(name)
            else:
                info = await jetstream.consumer_info(route.stream, name)
                lag = (info.num_pending or 0) + (0 if route == DEADLINES else info.num_ack_pending or 0)
                telemetry.lag.set(lag, {"agent": route.agent, "consumer": name})
        except nats.errors.Error:
            return f"{'consumer' if route else 'stream'} {name} is missing or has no leader"
        return None

    checks = [check(INTAKE), check(LOG), *(check(route.name, route) for route in routes)]
    return list(filter(None, await asyncio.gather(*checks)))


class Health:
    """Answers from a thread of its own, so that it can report an event loop that has stopped."""

    def __init__(self, settings: Settings) -> None:
        self.unready, self.unwell = ["starting"], list[str]()
        self.checked_at = math.inf
        if settings.health_port:
            try:
                server = ThreadingHTTPServer((settings.health_host, settings.health_port), self.handler())
            except OSError as error:
                raise Refusal(f"Probes cannot be served on port {settings.health_port}: {error.strerror}.") from error
            threading.Thread(target=server.serve_forever, daemon=True).start()

    async def monitor(self, worker: Worker, routes: list[Route]) -> None:
        while True:
            self.checked_at = time.monotonic()
            self.unwell = ["a handler is past its deadline and cannot be stopped"] if worker.overdue else []
            self.unready = await missing(worker.store.connection, routes)
            await asyncio.sleep(CHECK_SECONDS)

    def faults(self, path: str) -> list[str] | None:
        stalled = time.monotonic() - self.checked_at > STALLED_SECONDS
        unwell = ["the event loop has stopped"] if stalled else self.unwell
        return {"/healthz": unwell, "/readyz": self.unready}.get(path)

    def handler(self) -> type[BaseHTTPRequestHandler]:
        faults_at = self.faults

        class Probe(BaseHTTPRequestHandler):
            timeout = 5

            def do_GET(self) -> None:
                faults = faults_at(self.path)
                self.send_response(404 if faults is None else 503 if faults else 200)
                self.send_header("Content-Type", "text/plain")
                self.end_headers()
                self.wfile.write("".join(f"{fault}\n" for fault in faults or ()).encode())

            def log_message(self, *_: object) -> None:
                """Probes are not worth a line each."""

        return Probe
