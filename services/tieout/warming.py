"""Shortens the first audit of a workbook in a process, most of which is starting up. Only the time changes.

The child that reads and recalculates starts on another core, and this process loads what comes later while it waits.
"""

import importlib
from collections.abc import Callable, Iterator
from datetime import date
from functools import cache, partial

from tieout_shared import isolation
lazy import tieout_agents
lazy from tieout_contracts.audits import result_model
lazy from tieout_contracts.base import Message
lazy from tieout_shared.vocabulary import senses
lazy from tieout_shared.workbook.preloading import preload

RECALCULATING = ("review", "lint", "whatif")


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
