"""Answers many requests at once, on every core."""

import json
import os
import uuid
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tieout.client import Client
from tieout_contracts.base import Reply


def answer(nats_url: str | None, line: bytes) -> tuple[str, int]:
    try:
        request = json.loads(line)
    except (ValueError, RecursionError):
        request = None
    if isinstance(request, dict):
        reply = Client(nats_url).audit(request)
    else:
        reply = Reply(
            run_id=uuid.uuid4().hex, kind="unknown", outcome="refused", error="The line is not a JSON object."
        )
    return reply.model_dump_json(), reply.exit_code


def replies(lines: list[bytes], nats_url: str | None) -> Iterator[tuple[str, int]]:
    """Each reply as JSON, with its exit code."""
    if len(lines) <= 1:
        yield from map(partial(answer, nats_url), lines)
        return
    with ProcessPoolExecutor(min(len(lines), os.cpu_count() or 1)) as pool:
        yield from pool.map(partial(answer, nats_url), lines)
