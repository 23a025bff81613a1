"""Servers and services for tests of the bus."""

import asyncio
import io
import os
import socket
import subprocess
import uuid
import zipfile
from contextlib import asynccontextmanager, contextmanager, suppress
from datetime import date

import httpx
import nats

from support.files import EXAMPLE
from support.processes import NATS_SERVER, TIEOUT, running, wait_for
from tieout.hosts.bus.remote import BusHost
from tieout.hosts.bus.service import serve
from tieout.hosts.bus.settings import Settings
from tieout.hosts.bus.store import Store
from tieout.uploads.sources import Upload
from tieout_agents.aggregator.agent import AGENT as AGGREGATOR
from tieout_contracts.base import FileRef, Message
from tieout_contracts.events import ChildCompleted, ChildRequested, DeadlinePassed, Event, Finished, RunRequested

SLOW = 180
"""Seconds after which a test stops waiting, however busy the machine."""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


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


class Job(Message):
    to = ("worker",)
    request: dict


class Lost(Message):
    to = ("absentee",)


def admit(message, _):
    children = [ChildRequested(index=n, request=part) for n, part in enumerate(message.request.get("parts", ()))]
    return children or [Lost() if message.request.get("lost") else Job(request=message.request)]


def join(_, run):
    parts = run.find(RunRequested).open(RunRequested).request["parts"]
    ended = sorted((event for event in run.history() if event.type == "child_completed"), key=lambda one: one.attempt)
    if len(ended) == len(parts):
        replies = [event.open(ChildCompleted).reply for event in ended]
        yield Finished(outcome="passed", result={reply.run_id: reply.result or reply.error for reply in replies})


def toy(work):
    """A system of two agents: the real guard, and a worker whose `work(request, run)` gives the result.

    A request with `parts` starts a child run for each, and one marked `lost` waits for an agent that does not exist.
    """
    guard = {message: AGGREGATOR[message] for message in (Finished, DeadlinePassed)}
    return {
        "aggregator": guard | {RunRequested: admit, ChildCompleted: join},
        "worker": {Job: lambda job, run: [Finished(outcome="passed", result=work(job.request, run))]},
    }


def echo(request, _):
    return request


def only(name, agents):
    return {name: agents[name]}


def opening(run_id=None, **request):
    return Event.opening(run_id or uuid.uuid4().hex, {"kind": "toy"} | request, date(2027, 1, 4))


async def ask(url, run_id=None, files=(), **request):
    host = BusHost(url)
    try:
        async with asyncio.timeout(SLOW):
            return await host.run(opening(run_id, **request), {FileRef.of("", file).digest: file for file in files})
    finally:
        await host.close()
