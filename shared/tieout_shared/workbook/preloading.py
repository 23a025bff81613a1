"""Loads a workbook into the engine on another core, before it has been read. Only the time changes."""

import threading
import zipfile
from io import BytesIO

from tieout_shared.isolation import Child, isolated, prepare_if_unused
from tieout_shared.workbook.engine import Job, Results, calculate, load_ahead

SMALL_BYTES = range(1, 2**20)
"""Of sheet XML. A child that was started ahead loads this much before it is asked to read."""
LARGE_BYTES = range(4 * 2**20, 64 * 2**20)
"""This much is worth a child of its own. More should pass the reader's limits first."""

waiting: dict[bytes, Child] = {}
lock = threading.Lock()


def preload(content: bytes) -> None:
    """Returns at once. One workbook waits at a time, so one that is never recalculated gives way to the next."""
    try:
        parts = zipfile.ZipFile(BytesIO(content)).infolist()
    except zipfile.BadZipFile, ValueError, NotImplementedError:
        return
    size = sum(part.file_size for part in parts if part.filename.startswith("xl/worksheets/"))
    if size in SMALL_BYTES:
        prepare_if_unused(load_ahead, content)
    elif size in LARGE_BYTES:
        child = Child()
        child.prepare(load_ahead, content)
        with lock:
            while waiting:
                waiting.popitem()[1].stop()
            waiting[content] = child


def calculated(job: Job) -> Results:
    with lock:
        child = waiting.pop(job.xlsx, None)
    if child:
        try:
            if child.is_ready():
                return child.call(calculate, job)
        finally:
            child.stop()
    return isolated(calculate, job)
