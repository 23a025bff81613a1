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
from typing import get_args

from tieout_shared import isolation
lazy import tieout_agents
lazy from tieout_contracts.audits import result_model
lazy from tieout_contracts.base import Contract, Message, Reply
lazy from tieout_contracts.events import Finished, RunCompleted
lazy from tieout_shared.workbook.preloading import preload

RECALCULATING = ("review", "lint", "whatif")
LATE_IN_A_REVIEW = ("tieout_agents.validator.stop_gate.verdict", "tieout_shared.excerpts")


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
    ours = (f"tieout_shared.workbook.{name}" for name in ("spreadsheets", "xlsx", "ods", "engine"))
    isolation.start_ahead(*ours, "python_calamine")


def warm_up(kind: str, name: str, model: bytes, today: date) -> None:
    preload(name, model, today)
    queue_chores(kind)


@cache
def queue_chores(kind: str) -> None:
    isolation.chores.extend(needed_later(kind))


def needed_later(kind: str) -> Iterator[Callable[[], object]]:
    result = result_model(kind)
    contracts = vars(importlib.import_module(result.__module__)).values()
    messages = [one for one in contracts if isinstance(one, type) and issubclass(one, Message) and one.to]
    yield from (partial(tieout_agents.load, name, kind) for message in messages for name in message.to)
    if kind == "review":
        yield from (partial(importlib.import_module, name) for name in LATE_IN_A_REVIEW)
    built: list[type[Contract]] = [*contracts_in(result), *messages, Finished, Reply, RunCompleted]
    yield from (contract.model_rebuild for contract in dict.fromkeys(built))


def contracts_in(annotation: object) -> Iterator[type[Contract]]:
    """Parts come before their whole, which can then reuse what was built for them."""
    if isinstance(annotation, type) and issubclass(annotation, Contract):
        for field in annotation.model_fields.values():
            yield from contracts_in(field.annotation)
        yield annotation
    for argument in get_args(annotation):
        yield from contracts_in(argument)
