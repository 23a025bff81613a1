"""What the benchmarks of the bus share."""

import asyncio
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil

from support.bus import distinct_copy
from support.files import review_request
from support.processes import local_nats, running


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
    reply = await client.audit(review_request(model=distinct_copy(number)))
    assert reply.result and reply.result["coaching"], (reply.outcome, reply.error)
