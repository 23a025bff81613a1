"""Answers many requests at once: on every core, or over one connection to the bus."""

import asyncio
import json
import os
import uuid
from collections import deque
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

from tieout.client import AsyncClient
from tieout_contracts.base import Outcome, Reply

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
    except (ValueError, RecursionError):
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


def answer_all(lines: list[bytes], nats_url: str | None, emit: Callable[[Answer], None]) -> None:
    """Emits one answer for each line, in order."""
    if nats_url:
        asyncio.run(over_the_bus(lines, nats_url, emit))
    elif len(lines) == 1:
        emit(answer_here(lines[0]))
    else:
        on_every_core(deque(lines), emit)


async def over_the_bus(lines: list[bytes], nats_url: str, emit: Callable[[Answer], None]) -> None:
    in_flight: deque[asyncio.Task[Answer]] = deque()
    async with AsyncClient(nats_url) as client:
        for line in lines:
            if len(in_flight) == MOST_IN_FLIGHT:
                emit(await in_flight.popleft())
            in_flight.append(asyncio.create_task(answer(client, line)))
        for task in in_flight:
            emit(await task)


def on_every_core(lines: deque[bytes], emit: Callable[[Answer], None]) -> None:
    """When a worker dies, the first line still open is tried alone, so that only the guilty line is lost."""
    alone = False
    while lines:
        taken = [lines[0]] if alone else list(lines)
        try:
            with ProcessPoolExecutor(min(len(taken), os.cpu_count() or 1)) as pool:
                for answered in pool.map(answer_here, taken):
                    emit(answered)
                    lines.popleft()
            alone = False
        except BrokenExecutor:
            if alone:
                emit(unanswered("incomplete", "The process that worked on this request died."))
                lines.popleft()
            alone = not alone
