"""Threads for handlers.

Unlike an executor's, there is always one free, and one that is stuck does not keep the process from exiting.
"""

import asyncio
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from queue import SimpleQueue
from typing import Any

Job = tuple[Callable[[], Any], "asyncio.Future[Any]"]

idle: list[SimpleQueue[Job]] = []
os.register_at_fork(after_in_child=idle.clear)


def in_thread[T](work: Callable[[], T]) -> asyncio.Future[T]:
    try:
        jobs = idle.pop()
    except IndexError:
        jobs = SimpleQueue()
        threading.Thread(target=serve, args=[jobs], daemon=True).start()
    answer = asyncio.get_running_loop().create_future()
    jobs.put((partial(copy_context().run, work), answer))
    return answer


def serve(jobs: SimpleQueue[Job]) -> None:
    while True:
        do(*jobs.get(), jobs)


def do(work: Callable[[], Any], answer: asyncio.Future[Any], jobs: SimpleQueue[Job]) -> None:
    try:
        settle = partial(answer.set_result, work())
    except BaseException as error:
        # A panic in native code or a library's sys.exit is the handler's crash, and must not end the host.
        ordinary = isinstance(error, Exception) and not isinstance(error, StopIteration)
        settle = partial(answer.set_exception, error if ordinary else RuntimeError(type(error).__name__))
    idle.append(jobs)
    with suppress(RuntimeError):  # The loop has closed: nobody waits any more.
        answer.get_loop().call_soon_threadsafe(lambda: answer.done() or settle())
