"""Servers and services for tests of the bus."""

import asyncio
import io
import itertools
import os
import socket
import subprocess
import zipfile
from contextlib import asynccontextmanager, contextmanager, suppress

import httpx
import nats

from support.files import EXAMPLE
from support.processes import NATS_SERVER, TIEOUT, running, wait_for
from tieout.hosts.bus.service import serve
from tieout.hosts.bus.settings import Settings
from tieout.hosts.bus.store import Store
from tieout.uploads.sources import Upload

SLOW = 180
"""Seconds after which a test stops waiting, however busy the machine."""
WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
PORTS = itertools.count(10_000 + 300 * WORKER)
"""Below those that the system hands out, which another process could take before a server binds them."""


def free_port():
    return next(filter(is_free, PORTS))


def is_free(port):
    with suppress(OSError), socket.socket() as probe:
        probe.bind(("127.0.0.1", port))
        return True
    return False


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Process:
    """A process that can be killed and started again."""

    def __init__(self, *command, env=None, **options):
        self.command, self.options = list(map(str, command)), options
        self.env = os.environ | {name: str(value) for name, value in (env or {}).items()}

    def start(self):
        self.process = subprocess.Popen(self.command, env=self.env, **self.options)
        return self

    def kill(self, *_):
        self.process.kill()
        self.process.wait()

    __enter__, __exit__ = start, kill


class Server(Process):
    """A NATS server that keeps its port and its data over a restart."""

    def __init__(self, folder, *flags, env=None):
        self.port = free_port()
        self.url = f"nats://127.0.0.1:{self.port}"
        command = NATS_SERVER, "-js", "-a", "127.0.0.1", "-p", self.port, *(["-sd", folder] if folder else []), *flags
        super().__init__(*command, env=env, stderr=subprocess.DEVNULL)

    def __enter__(self):
        self.start()
        wait_for(lambda: listens(self.port))
        return self


def status(port, path):
    with suppress(httpx.TransportError):
        return httpx.get(f"http://127.0.0.1:{port}{path}", timeout=30, trust_env=False).status_code


@contextmanager
def gateway(url, env=None, **options):
    """An HTTP client of a real `tieout gateway`."""
    port = free_port()
    with running(*TIEOUT, "gateway", "--port", port, "--nats", url, env=os.environ | (env or {}), **options):
        wait_for(lambda: status(port, "/readyz") == 200, SLOW)
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=SLOW, trust_env=False) as client:
            yield client


@asynccontextmanager
async def serving(url, agents, **settings):
    """A service in this process."""
    task = asyncio.create_task(serve(agents, Settings(nats_url=url, **{"backoff": 0.01, "drain": 1} | settings)))
    try:
        yield
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


@asynccontextmanager
async def store_at(url):
    async with await nats.connect(url) as connection:
        yield Store(connection, SLOW)


async def eventually(condition):
    async with asyncio.timeout(SLOW):
        while not (value := await condition()):
            await asyncio.sleep(0.05)
    return value


def distinct_copy(number):
    """The example with other bytes, so that no cache takes it for a file that it has seen."""
    content = io.BytesIO(EXAMPLE.read_bytes())
    with zipfile.ZipFile(content, "a") as archive:
        archive.comment = str(number).encode()
    return Upload("model.xlsx", content.getvalue())
