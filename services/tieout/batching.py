"""Answers many requests at once: on every core, or over one connection to the bus."""

import asyncio
import json
import os
import threading
import uuid
from collections import deque
from collections.abc import Iterator
from concurrent import futures
lazy import multiprocessing

from tieout.client import AsyncClient
from tieout_contracts.base import Outcome, Reply
from tieout_shared.garbage import collect_seldom

Answer = tuple[str, int]
"""A reply as JSON, and its exit code."""

MOST_IN_FLIGHT = 64
"""On the bus. Each holds its files in memory."""


def unanswered(outcome: Outcome, cause: str) -> Answer:
    reply = Reply(run_id=uuid.uuid4().hex, kind="unknown", outcome=outcome, error=cause)
    return reply.model_dump_json(), reply.exit_code


async def answer(client: AsyncClient, line: bytes) -> Answer:
    try:
        request = json.loads(line)
    except ValueError, RecursionError:
        request = None
    if not isinstance(request, dict):
        return unanswered("refused", "The line is not a JSON object.")
    try:
        reply = await client.audit(request)
        return reply.model_dump_json(), reply.exit_code
    except Exception as error:
        return unanswered("incomplete", f"The client crashed with {type(error).__name__}.")


def answer_here(line: bytes) -> Answer:
    return asyncio.run(answer(AsyncClient(), line))


def start_worker() -> None:
    """A pool's workers would otherwise outlive a parent that is killed."""

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    collect_seldom()
    threading.Thread(target=follow_parent, daemon=True).start()


def replies(lines: list[bytes], nats_url: str | None) -> Iterator[Answer]:
    """One answer for each line, in order."""
    if nats_url:
        return over_the_bus(lines, nats_url)
    return map(answer_here, lines) if len(lines) == 1 else on_every_core(deque(lines))


def over_the_bus(lines: list[bytes], nats_url: str) -> Iterator[Answer]:
    client, in_flight = AsyncClient(nats_url), deque[asyncio.Task[Answer]]()
    with asyncio.Runner() as runner:
        loop = runner.get_loop()
        for line in lines:
            if len(in_flight) == MOST_IN_FLIGHT:
                yield loop.run_until_complete(in_flight.popleft())
            in_flight.append(loop.create_task(answer(client, line)))
        yield from map(loop.run_until_complete, in_flight)
        runner.run(client.close())


def on_every_core(lines: deque[bytes]) -> Iterator[Answer]:
    """When a worker dies, the first line still open is tried alone, so that only the guilty line is lost."""
    alone = False
    while lines:
        taken = [lines[0]] if alone else list(lines)
        try:
            workers = min(len(taken), os.process_cpu_count() or 1)
            with futures.ProcessPoolExecutor(workers, initializer=start_worker) as pool:
                for answered in pool.map(answer_here, taken):
                    yield answered
                    lines.popleft()
            alone = False
        except futures.BrokenExecutor:
            if alone:
                yield unanswered("incomplete", "The process that worked on this request died.")
                lines.popleft()
            alone = not alone
