"""Keeps what was parsed from a file, so that agents in one process parse it once."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from typing import Generic, TypeVar

from tieout_contracts.base import FileRef
from tieout_shared.agent import Run

T = TypeVar("T")


class ParsedFiles(Generic[T]):
    def __init__(self, parse: Callable[[str, bytes], T], keep: int) -> None:
        self.parse, self.keep = parse, keep
        self.parsed: OrderedDict[FileRef, T] = OrderedDict()
        self.lock = threading.Lock()

    def __call__(self, file: FileRef, run: Run) -> T:
        # Reading comes first even on a hit: knowing a digest must not open another run's file.
        content = run.read(file)
        with self.lock:
            if file not in self.parsed:
                self.parsed[file] = self.parse(file.name, content)
            self.parsed.move_to_end(file)
            if len(self.parsed) > self.keep:
                self.parsed.popitem(last=False)
            return self.parsed[file]
