"""The envelope of every event, and the messages that all kinds of audit share."""

import builtins
from contextlib import suppress
from datetime import date
from typing import Any, Literal, Self

from pydantic import ConfigDict, TypeAdapter, ValidationError

from tieout_contracts.base import Contract, Digest, Json, Message, Outcome, Reply, digest_of

DATE = TypeAdapter(date, config=ConfigDict(defer_build=True))

CHILD_SEPARATOR = "~"
"""Child n of run R is `R~n`. No caller's run_id can hold this character."""


class Event(Contract):
    """One entry in a run's log. `type` and `attempt` identify it there, and it is written once."""

    run_id: str
    type: str
    schema_version: Literal[1] = 1
    kind: str
    as_of: date
    claude: bool = False
    producer: str
    input_digest: Digest
    attempt: int = 0
    caused_by: str | None = None
    awaits: tuple[str, ...] = ()
    data: Any

    @classmethod
    def opening(cls, run_id: str, request: Json, today: date) -> Self:
        """The first event of a run. A date that the client fills in is no part of the digest."""
        content = {key: value for key, value in request.items() if key != "run_id" and value is not None}
        # The request is not checked yet: one with a bad date must still open, to be refused.
        with suppress(ValidationError):
            today = DATE.validate_python(content.get("as_of"))
        return cls(
            run_id=run_id,
            type=RunRequested.event_type(),
            kind=str(content.get("kind"))[:64],
            as_of=today,
            claude=content.get("claude") is True,
            producer="client",
            input_digest=digest_of(content),
            awaits=RunRequested.to,
            data=RunRequested(request=content),
        )

    @property
    def key(self) -> str:
        return f"{self.type}.{self.attempt}"

    @property
    def root_id(self) -> str:
        """The run that owns the files: a child run reads its parent's."""
        return self.run_id.partition(CHILD_SEPARATOR)[0]

    def followed_by(self, message: Message, producer: str) -> Self:
        changed = {"type": message.event_type(), "attempt": message.turn(), "awaits": message.to, "data": message}
        return self.model_copy(update=changed | {"producer": producer, "caused_by": self.key})

    def encode(self) -> bytes:
        return self.model_dump_json(by_alias=True).encode()

    def open[M: Message](self, expected: builtins.type[M]) -> M:
        return self.data if isinstance(self.data, expected) else expected.model_validate(self.data)


class RunRequested(Message):
    """A caller's request, not yet checked."""

    to = ("aggregator",)
    request: Json


class Finished(Message):
    """An agent's last word on a run: its result, its refusal or its failure."""

    to = ("aggregator",)
    outcome: Outcome
    result: Json | None = None
    error: str | None = None

    @classmethod
    def judging(cls, result: Contract, *, passed: bool) -> Self:
        return cls(outcome="passed" if passed else "failed", result=result.to_json())


class DeadlinePassed(Message):
    """The host will wait no longer for this run."""

    to = ("aggregator",)


class RunCompleted(Message):
    """The one event that ends a run."""

    reply: Reply


class DeadLetter(Contract):
    """An event that an agent could not handle. It stays in the log, at `subject`."""

    run_id: str
    owner: str
    agent: str
    subject: str
    error: str


class TokensReserved(Message):
    """Taken from the run's token cap before a call to Claude. Writing it once makes the cap hold across replicas."""

    index: int
    tokens: int

    def turn(self) -> int:
        return self.index


class ChildRequested(Message):
    """Starts another audit under this run, on this run's files."""

    index: int
    request: Json

    def turn(self) -> int:
        return self.index


class ChildCompleted(Message):
    to = ("aggregator",)
    index: int
    reply: Reply

    def turn(self) -> int:
        return self.index
