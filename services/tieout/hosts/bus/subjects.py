"""Where everything is on the bus.

A subject starts with its direction, owner and run, so that one prefix grants a submitter its rights or purges a run.
"""

import re
from dataclasses import dataclass
from typing import Self

from tieout_contracts.events import CHILD_SEPARATOR, RunCompleted

INTAKE, LOG = "TIEOUT_INTAKE", "TIEOUT_LOG"
IN, OUT, LIVE = "tieout.in", "tieout.out", "tieout.live"
MAIN_BRANCH = "main"
TOKEN = re.compile(r"[A-Za-z0-9_-]{1,64}")
"""What an owner or a run_id may be."""

BODY_HEADER = "Tieout-Body"
"""The digest of the file that holds a body too large for one message."""
TODAY_HEADER = "Tieout-Today"
"""The submitter's date, for a request with no `as_of`."""
SERIAL_HEADER = "Tieout-Serial"
"""Tells a run from an earlier one that had its id and was purged."""


@dataclass(frozen=True)
class Address:
    """One run with its children. A part that is left out matches every subject."""

    owner: str = "*"
    root: str = "*"

    @classmethod
    def of(cls, subject: str) -> Self:
        return cls(*subject.split(".")[2:4])

    @property
    def submitted(self) -> str:
        return f"{IN}.{self.owner}.{self.root}"

    @property
    def logged(self) -> str:
        return f"{OUT}.{self.owner}.{self.root}"

    @property
    def request(self) -> str:
        return f"{self.submitted}.request"

    @property
    def completion(self) -> str:
        return f"{self.logged}.event.{MAIN_BRANCH}.{RunCompleted.event_type()}.0"

    def event(self, run_id: str | None = None, event_type: str = "*", attempt: int | str = "*") -> str:
        branch = "*" if run_id is None else run_id.partition(CHILD_SEPARATOR)[2] or MAIN_BRANCH
        return f"{self.logged}.event.{branch}.{event_type}.{attempt}"

    def dead_letter(self, agent: str = "*") -> str:
        return f"{self.logged}.dead.{agent}"

    def trial(self, agent: str, sequence: int | str, number: int | str) -> str:
        return f"{self.logged}.trial.{agent}.{sequence}.{number}"


def chunk(prefix: str, digest: str = "*", index: int | str = "*") -> str:
    """`prefix` is a run's `submitted` or `logged`."""
    return f"{prefix}.file.{digest}.{index}"


def prefix_of(subject: str) -> str:
    return ".".join(subject.split(".")[:4])


def stream_of(subject: str) -> str:
    return INTAKE if subject.startswith(IN) else LOG


def live(subject: str) -> str:
    """Where the server repeats a message of the log once it has stored it."""
    return LIVE + subject.removeprefix(OUT)
