"""The agent protocol: functions from one message to messages, with no broker and no clock."""

from collections.abc import Callable, Iterable, Mapping
from datetime import date
from typing import Any, Protocol

from tieout_contracts.base import FileRef, Message
from tieout_contracts.events import Event


class Run(Protocol):
    """What a host lends to an agent while it handles one event."""

    @property
    def event(self) -> Event: ...

    @property
    def id(self) -> str: ...

    @property
    def as_of(self) -> date: ...

    @property
    def claude_allowed(self) -> bool:
        """Whether the host's operator lets requests switch Claude on."""

    def record(self, message: Message) -> bool:
        """Write to the log at once; false if that type and attempt is already there."""

    def read(self, file: FileRef) -> bytes: ...

    def store(self, name: str, content: bytes) -> FileRef: ...

    def find(self, message: type[Message], attempt: int = 0) -> Event | None:
        """One event from this run's log."""

    def history(self) -> list[Event]:
        """This run's whole log."""


Handler = Callable[[Any, Run], Iterable[Message]]
Agent = Mapping[type[Message], Handler]
"""The `AGENT` of a folder in `tieout_agents`. A handler raises `Refusal` for input that it cannot use."""
