"""Starts on a workbook on another core, before any agent asks for it. Only the time changes."""

import threading
import zipfile
from concurrent.futures import Future, wait
from datetime import date
from io import BytesIO

from tieout_shared.isolation import Child, do_chores_until, isolated, prepare_if_unused
from tieout_shared.workbook.engine import Job, Results, calculate, load_ahead
from tieout_shared.workbook.model import Workbook
from tieout_shared.workbook.spreadsheets import Format, read_spreadsheet

SMALL_BYTES = range(1, 2**20)
"""Of sheet XML. A child that was started ahead reads this much, and then loads it into the engine."""
LARGE_BYTES = range(4 * 2**20, 64 * 2**20)
"""This much is worth a child of its own. More should pass the reader's limits first."""

read_early: dict[tuple[str, bytes], Future[Workbook]] = {}
waiting: dict[bytes, Child] = {}
lock = threading.Lock()


def preload(name: str, content: bytes, today: date) -> None:
    """Returns at once. One workbook waits at a time, so one that is never recalculated gives way to the next."""
    try:
        parts = zipfile.ZipFile(BytesIO(content)).infolist()
    except zipfile.BadZipFile, ValueError, NotImplementedError:
        return
    size = sum(part.file_size for part in parts if part.filename.startswith("xl/worksheets/"))
    if size in SMALL_BYTES:
        if answers := prepare_if_unused((read_spreadsheet, name, content, "xlsx"), (load_ahead, content, today)):
            read_early.clear()
            read_early[name, content] = answers[0]
    elif size in LARGE_BYTES:
        child = Child()
        child.prepare((load_ahead, content, today))
        with lock:
            while waiting:
                waiting.popitem()[1].stop()
            waiting[content] = child


def read(name: str, content: bytes, kind: Format) -> Workbook:
    if read_early and (answer := read_early.pop((name, content), None)) and kind == "xlsx":
        do_chores_until(lambda seconds: wait([answer], seconds).done)
        return answer.result()
    return isolated(read_spreadsheet, name, content, kind)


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
