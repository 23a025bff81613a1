"""What runs in the child that `isolation` starts: one job after another, within limits."""

import faulthandler
import os
import pickle
import sys
from contextlib import suppress
from typing import Any
lazy import resource

from tieout_shared.garbage import collect_seldom

MAX_MEMORY_BYTES = 1536 * 2**20
MAX_SECONDS = 120
MAX_ANSWER_BYTES = 160 * 2**20
"""What the parent, which has no limit of its own, can be asked to hold."""


def serve() -> None:
    """The child's loop. It ends when the parent closes the pipe or dies."""
    limit_resources()
    collect_seldom()
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not land among the answers.
    with suppress(EOFError):
        while True:
            pickle.dump(answer_to(pickle.load(sys.stdin.buffer)), answers)
            answers.flush()


def answer_to(job: bytes) -> bytes:
    # This watchdog is native too, so it fires while a library holds the interpreter's lock.
    faulthandler.dump_traceback_later(MAX_SECONDS, exit=True)
    outcome: tuple[Any, Exception | None]
    try:
        function, args, kwargs = pickle.loads(job)
        outcome = function(*args, **kwargs), None
    except MemoryError:
        raise
    except Exception as error:
        outcome = None, error
    faulthandler.cancel_dump_traceback_later()
    if len(answer := pickle.dumps(outcome)) > MAX_ANSWER_BYTES:
        raise MemoryError
    return answer


def limit_resources() -> None:
    if sys.platform != "win32":
        # A core file would hold the user's figures. A stricter limit that is already in force stands.
        for kind, limit in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_DATA, MAX_MEMORY_BYTES)):
            with suppress(ValueError):
                resource.setrlimit(kind, (limit, limit))
