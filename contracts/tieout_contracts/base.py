"""What every contract is made of."""

import hashlib
import json
import re
from collections.abc import Iterator
from datetime import date
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

Json = dict[str, Any]
Outcome = Literal["passed", "failed", "needs_input", "refused", "incomplete"]
RunId = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
Digest = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]

EXIT_CODES: dict[Outcome, int] = {"passed": 0, "failed": 1, "needs_input": 1, "refused": 2, "incomplete": 3}


class Refusal(Exception):
    """The input is unusable. The message is a sentence for the user that names the cause."""


class Contract(BaseModel):
    # Deferred building keeps the models that a run does not use out of its start-up time.
    model_config = ConfigDict(frozen=True, defer_build=True, allow_inf_nan=False)

    def to_json(self) -> Json:
        return self.model_dump(mode="json", by_alias=True)


class FileRef(Contract):
    """A file in the run's blob store. The name is for display, and is never opened."""

    name: str = Field(max_length=1024)
    digest: Digest

    @classmethod
    def of(cls, name: str, content: bytes) -> Self:
        return cls(name=name, digest=hashlib.sha256(content).hexdigest())


class Message(Contract):
    """The body of an event."""

    to: ClassVar[tuple[str, ...]] = ()
    """The agents that the run waits on once this is published."""

    @classmethod
    @cache
    def event_type(cls) -> str:
        return re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower()

    def turn(self) -> int:
        """Tells apart the messages of one type in a run: a step that repeats returns its attempt number."""
        return 0


class Request(Message):
    """What a caller asks for. Each kind of audit extends it in `tieout_contracts.audits`."""

    model_config = ConfigDict(extra="forbid")

    kind: str
    run_id: RunId | None = None
    as_of: date | None = None
    claude: bool = Field(default=False, strict=True, description="Allows sending parts of the input to Claude.")

    def files(self) -> Iterator[FileRef]:
        for _, value in self:
            yield from (item for item in (value if isinstance(value, tuple) else [value]) if isinstance(item, FileRef))


class Reply(Contract):
    run_id: str
    kind: str
    outcome: Outcome
    result: Json | None = None
    error: str | None = None

    @property
    def exit_code(self) -> int:
        return EXIT_CODES[self.outcome]


def digest_of(content: Json) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def explain(error: ValidationError) -> str:
    """The first few faults, by field, without the values: they may be confidential."""
    faults = [f"{'.'.join(map(str, fault['loc'])) or 'input'}: {fault['msg']}" for fault in error.errors()[:5]]
    return "; ".join(faults)
