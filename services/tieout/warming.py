"""Shortens the first audit of a workbook in a process, most of which is starting up. Only the time changes.

The child that reads and recalculates starts on another core, and this process loads what comes later while it waits.
"""

import importlib
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date
from functools import cache, partial
from pathlib import Path

from tieout_shared import isolation
lazy import tieout_agents
lazy from tieout_contracts.audits import result_model
lazy from tieout_contracts.base import Message
lazy from tieout_shared.vocabulary import senses
lazy from tieout_shared.workbook.preloading import preload

RECALCULATING = ("review", "lint", "whatif")


def will_recalculate(arguments: list[str]) -> bool:
    """A guess from the command line, made before its parser has loaded. A batch of several has workers of its own."""
    if os.environ.get("TIEOUT_NATS_URL") or {"--nats", "--help"} & {*arguments}:
        return False
    match arguments:
        case ["batch", file] if file.endswith(".jsonl") and Path(file).is_file():
            with suppress(OSError), Path(file).open("rb") as requests:
                lines = requests.read(2**16).strip().splitlines()
                return len(lines) == 1 and b'"model"' in lines[0]
        case [command, *_]:
            return command in RECALCULATING
    return False


def start_child() -> None:
    isolation.start_ahead("tieout_shared.workbook.engine", "tieout_shared.workbook.xlsx", "python_calamine")


def warm_up(kind: str, name: str, model: bytes, today: date) -> None:
    preload(name, model, today)
    queue_chores(kind)


@cache
def queue_chores(kind: str) -> None:
    isolation.chores.extend(needed_later(kind))


def needed_later(kind: str) -> Iterator[Callable[[], object]]:
    yield lambda: senses("series", "revenue")
    contracts = vars(importlib.import_module(result_model(kind).__module__)).values()
    for message in (one for one in contracts if isinstance(one, type) and issubclass(one, Message) and one.to):
        yield from (partial(tieout_agents.load, name, kind) for name in message.to)
        yield message.model_rebuild
    yield result_model(kind).model_rebuild
    if kind == "review":
        yield partial(importlib.import_module, "tieout_agents.validator.stop_gate.verdict")
