"""Loads a large workbook into the engine on another core, while it is still being read. Only the time changes."""

import threading
import zipfile
from contextlib import suppress
from io import BytesIO

from tieout_shared.isolation import Child, isolated
from tieout_shared.workbook.engine import Job, Results, calculate, load_ahead

WORTHWHILE_BYTES = range(4 * 2**20, 64 * 2**20)
"""Of sheet XML. Less loads in an instant, and more should pass the reader's limits first."""

waiting: dict[bytes, tuple[Child, threading.Thread]] = {}
lock = threading.Lock()


def preload(content: bytes) -> None:
    """Returns at once. One workbook waits at a time, so one that is never recalculated gives way to the next."""
    try:
        parts = zipfile.ZipFile(BytesIO(content)).infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return
    if sum(part.file_size for part in parts if part.filename.startswith("xl/worksheets/")) in WORTHWHILE_BYTES:
        child = Child()
        loading = threading.Thread(target=load_in, args=(child, content), daemon=True)
        loading.start()
        with lock:
            while waiting:
                waiting.popitem()[1][0].stop()
            waiting[content] = child, loading


def load_in(child: Child, content: bytes) -> None:
    # If the file cannot be loaded as it stands, the recalculation loads its prepared copy, or says why not.
    with suppress(Exception):
        child.call(load_ahead, content)


def calculated(job: Job) -> Results:
    with lock:
        child, loading = waiting.pop(job.xlsx, (None, None))
    if child and loading:
        loading.join()
        try:
            if child.is_alive:
                return child.call(calculate, job)
        finally:
            child.stop()
    return isolated(calculate, job)
