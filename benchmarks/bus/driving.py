"""What the benchmarks of the bus share."""

import asyncio
import io
import subprocess
import tempfile
import time
import zipfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil

from support.files import EXAMPLE, review_request
from support.processes import local_nats, running
from tieout.uploads.sources import Upload


@contextmanager
def bus(*commands):
    """A fresh server, and a process for each command, which is given the server's URL as its last argument."""
    with ExitStack() as stack:
        url = stack.enter_context(local_nats(Path(stack.enter_context(tempfile.TemporaryDirectory()))))
        yield url, [stack.enter_context(running(*command, url, stderr=subprocess.DEVNULL)) for command in commands]


def cpu_seconds():
    """Of this process and all that it has started, the NATS server included."""
    return sum(sum(one.cpu_times()[:2]) for one in [psutil.Process(), *psutil.Process().children(recursive=True)])


async def measure(run, numbers, in_flight):
    """Runs a second, and CPU milliseconds a run."""
    waiting = iter(numbers)

    async def keep_running():
        for number in waiting:
            await run(number)

    started, cpu = time.perf_counter(), cpu_seconds()
    await asyncio.gather(*(keep_running() for _ in range(in_flight)))
    return len(numbers) / (time.perf_counter() - started), 1000 * (cpu_seconds() - cpu) / len(numbers)


async def review(client, number):
    """Each run's workbook has other bytes, so that no run is spared the parsing."""
    content = io.BytesIO(EXAMPLE.read_bytes())
    with zipfile.ZipFile(content, "a") as archive:
        archive.comment = str(number).encode()
    reply = await client.audit(review_request(model=Upload("model.xlsx", content.getvalue())))
    assert reply.result and reply.result["coaching"], reply.error
