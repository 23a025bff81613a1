"""JetStream as a map from subject to bytes, in which each subject is written once."""

import asyncio
import hashlib
import logging
import math
import re
import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Self

import nats.errors
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.js.errors import APIError, NotFoundError

from tieout.hosts.bus.connection import BusUnavailable, describe
from tieout.hosts.bus.subjects import BODY_HEADER, INTAKE, chunk, prefix_of, stream_of
from tieout_contracts.base import Refusal

logger = logging.getLogger(__name__)

CHUNK_BYTES = 512 * 1024
"""Half of the server's default payload limit, which headers count against."""
MAX_CHUNKS, MAX_BLOB_BYTES = 4096, 256 * 2**20
WRONG_LAST_SEQUENCE, STREAM_NOT_FOUND = 10071, 10059
DIGEST = re.compile(r"[0-9a-f]{64}")


class BusFull(Refusal):
    pass


@dataclass(frozen=True, slots=True)
class Entry:
    subject: str
    sequence: int
    time: datetime
    headers: Mapping[str, str]
    body: bytes

    @classmethod
    def delivered(cls, message: Msg) -> Self:
        about = message.metadata
        return cls(message.subject, about.sequence.stream, about.timestamp, message.headers or {}, message.data)

    @property
    def age(self) -> float:
        return (datetime.now(UTC) - self.time).total_seconds()


class Store:
    """Every call outlasts a lost server, an election or a full log, for `patience` seconds.

    With `direct`, any replica answers a read. That is the one read that can be granted by subject, and so the only
    one open to a submitter; a replica that lags may miss what was just written.

    With `awaits_streams`, a missing stream is outlasted too, since a service that is starting will create it.
    """

    def __init__(
        self, connection: Client, patience: float = math.inf, *, direct: bool = False, awaits_streams: bool = True
    ) -> None:
        self.connection, self.patience, self.direct = connection, patience, direct
        self.jetstream, self.awaits_streams = connection.jetstream(), awaits_streams
        self.troubled_at = time.monotonic()

    async def put(self, subject: str, body: bytes, headers: Mapping[str, str] | None = None) -> bool:
        """False if the subject was already written. A large body goes into a file, which a header names."""
        headers = {**(headers or {}), "Nats-Expected-Last-Subject-Sequence": "0"}
        if len(body) > CHUNK_BYTES:
            headers[BODY_HEADER] = hashlib.sha256(body).hexdigest()
            await self.put_file(prefix_of(subject), headers[BODY_HEADER], body)
            body = b""
        return await self.persist(partial(self._put, subject, body, headers))

    async def get(self, subject: str, first_from: int | None = None) -> Entry | None:
        """With `first_from`, the subject is a pattern, and its first match from that sequence on is read."""
        read = partial(self.jetstream.get_msg, stream_of(subject), first_from, subject, self.direct, bool(first_from))
        if not (found := await self.optional(read)):
            return None
        stored_at = found.time or datetime.now(UTC)
        return Entry(found.subject or subject, found.seq or 0, stored_at, found.headers or {}, found.data or b"")

    async def body(self, entry: Entry) -> bytes:
        if digest := entry.headers.get(BODY_HEADER):
            return await self.get_file(prefix_of(entry.subject), digest) or b""
        return entry.body

    async def put_file(self, prefix: str, digest: str, content: bytes) -> None:
        if len(content) > MAX_BLOB_BYTES:
            raise Refusal(f"A file or message is larger than the bus's limit of {MAX_BLOB_BYTES // 2**20} MB.")
        for index, start in enumerate(range(0, len(content) or 1, CHUNK_BYTES)):
            await self.put(chunk(prefix, digest, index), content[start : start + CHUNK_BYTES])

    async def get_file(self, prefix: str, digest: str) -> bytes | None:
        """The digest says when a file is whole, so no message has to count its chunks."""
        content, hashed = bytearray(), hashlib.sha256()
        for index in range(MAX_CHUNKS if DIGEST.fullmatch(digest) else 0):
            if len(content) > MAX_BLOB_BYTES or not (entry := await self.get(chunk(prefix, digest, index))):
                break
            content += entry.body
            hashed.update(entry.body)
            if hashed.hexdigest() == digest:
                return bytes(content)
        return None

    async def subjects(self, pattern: str) -> list[str]:
        info = await self.persist(partial(self.jetstream.stream_info, stream_of(pattern), subjects_filter=pattern))
        return list(info.state.subjects or ())

    async def optional[T](self, call: Callable[[], Awaitable[T]]) -> T | None:
        """Null if the message or consumer does not exist."""

        async def attempt() -> T | None:
            try:
                return await call()
            except NotFoundError as error:
                if error.err_code == STREAM_NOT_FOUND:
                    raise
                return None

        return await self.persist(attempt)

    async def persist[T](self, call: Callable[[], Awaitable[T]]) -> T:
        started, failures = time.monotonic(), 0
        while True:
            try:
                return await call()
            except (nats.errors.MaxPayloadError, nats.errors.BadSubjectError) as error:
                raise BusUnavailable(f"The bus cannot be used: {describe(error)}.") from error
            except (TimeoutError, nats.errors.Error) as error:
                self.troubled_at, code = time.monotonic(), getattr(error, "err_code", None)
                if code == STREAM_NOT_FOUND and not self.awaits_streams:
                    raise BusUnavailable("The server has no Tieout streams yet. Run `tieout provision`.") from error
                if self.troubled_at - started > self.patience or self.connection.is_closed:
                    explained = code not in (None, STREAM_NOT_FOUND)
                    hint = "" if explained else " Has `tieout provision` been run, and may these credentials do this?"
                    raise BusUnavailable(f"The bus cannot be used: {describe(error)}.{hint}") from error
                if failures == 3 and self.patience == math.inf:
                    logger.warning("Waiting for the bus: %s", describe(error))
                await asyncio.sleep(0.1 * 2 ** min(failures, 4))
                failures += 1

    async def _put(self, subject: str, body: bytes, headers: dict[str, str]) -> bool:
        try:
            await self.jetstream.publish(subject, body, headers=headers)
        except APIError as error:
            # The streams also refuse a second message by themselves, for publishers that leave out the header.
            if error.err_code == WRONG_LAST_SEQUENCE or "per subject" in str(error.description):
                return False
            if stream_of(subject) == INTAKE and "maximum bytes" in str(error.description):
                raise BusFull("The bus is full and takes no new work. Try again later.") from error
            raise
        return True
