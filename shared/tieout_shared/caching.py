"""Keeps what was parsed from a file, so that agents in one process parse it once."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps

from tieout_contracts.base import FileRef
from tieout_shared.agent import Run

SMALL_FILES, SMALL_BYTES = 16, 2**20
"""Beyond `keep`, this many files stay while they are this small in all, since a service has several runs in flight."""


@dataclass
class Slot[T]:
    size: int
    parsed: list[T] = field(default_factory=list)
    lock: threading.Lock = field(default_factory=threading.Lock)


class ParsedFiles[T]:
    def __init__(self, parse: Callable[[str, bytes], T], keep: int) -> None:
        self.parse, self.keep = parse, keep
        self.slots: OrderedDict[FileRef, Slot[T]] = OrderedDict()
        self.lock = threading.Lock()

    def __call__(self, file: FileRef, run: Run) -> T:
        # Reading comes first even on a hit: knowing a digest must not open another run's file.
        content = run.read(file)
        with self.lock:
            slot = self.slots.setdefault(file, Slot(len(content)))
            self.slots.move_to_end(file)
            while len(self.slots) > self.keep and not self._all_small():
                self.slots.popitem(last=False)
        # One lock for each file, so that a slow one stalls no other.
        with slot.lock:
            if not slot.parsed:
                slot.parsed.append(self.parse(file.name, content))
        return slot.parsed[0]

    def _all_small(self) -> bool:
        return len(self.slots) <= SMALL_FILES and sum(slot.size for slot in self.slots.values()) <= SMALL_BYTES


def kept_with_its_argument[S, T](derive: Callable[[S], T]) -> Callable[[S], T]:
    """Every thread gets the same result for as long as the argument lives, so its parts can be compared by identity."""

    @wraps(derive)
    def kept(source: S) -> T:
        known: dict[str, T] = vars(source)
        name = f"{derive.__module__}.{derive.__name__}"
        return known[name] if name in known else known.setdefault(name, derive(source))

    return kept
