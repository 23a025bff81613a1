"""Runs native code in a child process, so that an abort, a hang or a runaway allocation ends only the child.

A child is a fresh interpreter, since forking a threaded process can deadlock. It imports only the module of the
function that it is given, never the caller's script, and it is kept for the next call.
"""

import atexit
import os
import pickle
import select
import subprocess
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Thread, current_thread
from typing import IO, Any, cast
lazy from concurrent.futures import Future

RETIRING_BYTES = 16 * 2**20
"""A child that exchanged this much has grown a heap that is not worth keeping."""
RETIRING_CALLS = 200
"""A child's heap also grows a little with every call, and a service makes calls for months."""
QUICK_SECONDS = 0.002
"""An answer that comes this soon is better waited for, since a chore cannot be broken off."""
LOOP = "tieout_shared.isolated_child"
LAUNCH = f"import sys; sys.path[:] = sys.argv[1:]; import {{modules}}; {LOOP}.serve()"


Call = tuple[Callable[..., Any], *tuple[Any, ...]]
"""A function and its arguments."""


class Crashed(Exception):
    """The child aborted, or ran out of memory or time."""


class Child:
    def __init__(self, *modules: str) -> None:
        self.exchanged = self.calls = 0
        self.preparing: Thread | None = None
        # In a session of its own, it finishes its work while a service shuts down on a signal.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", LAUNCH.format(modules=", ".join((LOOP, *modules))), *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    @property
    def is_alive(self) -> bool:
        return self.process.poll() is None

    def prepare(self, *calls: Call) -> list[Future[Any]]:
        """Starts these one after another, and returns at once."""
        answers = [Future[Any]() for _ in calls]

        def work() -> None:
            for (function, *args), answer in zip(calls, answers, strict=True):
                try:
                    answer.set_result(self.call(function, *args))
                except Exception as error:
                    answer.set_exception(error)

        self.preparing = Thread(target=work, daemon=True)
        self.preparing.start()
        return answers

    def is_ready(self) -> bool:
        """Waits for what it is preparing."""
        if self.preparing:
            self.preparing.join()
        return self.is_alive

    def call[**P, T](self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        job = pickle.dumps((function, args, kwargs))
        self.calls += 1
        # A child whose exchange is interrupted is not used again.
        self.exchanged = RETIRING_BYTES
        try:
            answer = self.exchange(job)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.stop()
            raise Crashed(f"{function.__name__} aborted, or ran out of memory or time.") from error
        self.exchanged = len(job) + len(answer)
        result, failure = pickle.loads(answer)
        if failure:
            raise failure
        return cast(T, result)

    def exchange(self, job: bytes) -> bytes:
        assert self.process.stdin and self.process.stdout
        pickle.dump(job, self.process.stdin)
        self.process.stdin.flush()
        if current_thread() is not self.preparing:
            do_chores_until(partial(is_readable, self.process.stdout))
        return cast(bytes, pickle.load(self.process.stdout))

    def stop(self) -> None:
        with suppress(OSError), self.process:
            self.process.kill()


idle: list[Child] = []
chores: deque[Callable[[], object]] = deque()
"""Work that would be done later anyway, such as an import. A thread does it in place of waiting for a child."""


def do_chores_until(is_done_within: Callable[[float], object]) -> None:
    # Windows cannot select a pipe. A chore that fails will fail again where it is needed.
    with suppress(Exception):
        patience = QUICK_SECONDS
        while chores and not is_done_within(patience):
            chores.popleft()()
            patience = 0


def is_readable(pipe: IO[bytes], seconds: float) -> bool:
    return bool(select.select([pipe], [], [], seconds)[0])


def isolated[**P, T](function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Returns what a module-level function returns, or raises what it raises. Calls from several threads overlap.

    Arguments, results and exceptions are pickled. An exception that cannot be pickled arrives as `Crashed`.
    """
    child = available_child()
    try:
        return child.call(function, *args, **kwargs)
    finally:
        if child.is_alive and child.exchanged < RETIRING_BYTES and child.calls < RETIRING_CALLS:
            idle.append(child)
        else:
            child.stop()


def start_ahead(*modules: str) -> None:
    """Has a child import these on another core, while this process is still importing its own."""
    if not idle:
        idle.append(Child(*modules))


def prepare_if_unused(*calls: Call) -> list[Future[Any]]:
    """Gives a child that was started ahead something to do until its first call. Any other is left alone."""
    try:
        child = idle.pop()
    except IndexError:
        return []
    answers = [] if child.calls or child.preparing else child.prepare(*calls)
    idle.append(child)
    return answers


def available_child() -> Child:
    with suppress(IndexError):
        while not (child := idle.pop()).is_ready():
            child.stop()
        return child
    return Child()


@atexit.register
def stop_idle_children() -> None:
    while idle:
        idle.pop().stop()


if sys.platform != "win32":
    # A forked worker must not share its parent's pipes.
    os.register_at_fork(after_in_child=idle.clear)
