"""The run log on JetStream: one write-once subject for each event, and files in the object store."""

import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from nats.aio.client import Client
from nats.js import JetStreamContext
from nats.js.errors import APIError, BucketNotFoundError, NotFoundError
from nats.js.object_store import ObjectStore

from tieout_contracts.base import FileRef
from tieout_contracts.events import Event

STREAM, BUCKET = "TIEOUT", "tieout"
RETENTION_SECONDS = 7 * 24 * 3600
INLINE_LIMIT = 512 * 1024
ALREADY_WRITTEN = 10071


def subject(run_id: str = "*", event_type: str = "*", attempt: int | str = "*") -> str:
    return f"tieout.events.{event_type}.{run_id}.{attempt}"


@dataclass(frozen=True)
class StreamLog:
    jetstream: JetStreamContext
    blobs: ObjectStore

    @classmethod
    async def open(cls, connection: Client) -> Self:
        jetstream = connection.jetstream()
        try:
            blobs = await jetstream.object_store(BUCKET)
        except BucketNotFoundError:
            await jetstream.add_stream(name=STREAM, subjects=[subject()], max_age=RETENTION_SECONDS)
            blobs = await jetstream.create_object_store(BUCKET, ttl=RETENTION_SECONDS)
        return cls(jetstream, blobs)

    async def write(self, event: Event) -> bool:
        body = event.model_dump_json(by_alias=True).encode()
        if len(body) > INLINE_LIMIT:
            digest = FileRef.of(event.type, body).digest
            await self.put_blob(event.root_id, digest, body)
            body = event.model_copy(update={"data": {"$blob": digest}}).model_dump_json().encode()
        at = subject(event.run_id, event.type, event.attempt)
        try:
            await self.jetstream.publish(at, body, headers={"Nats-Expected-Last-Subject-Sequence": "0"})
        except APIError as error:
            if error.err_code != ALREADY_WRITTEN:
                raise
            return False
        return True

    async def decode(self, body: bytes) -> Event:
        event = Event.model_validate(json.loads(body))
        if "$blob" in event.data:
            return Event.model_validate_json(await self.get_blob(event.root_id, event.data["$blob"]) or b"")
        return event

    async def read(self, run_id: str, event_type: str, attempt: int = 0) -> Event | None:
        return await self._last(subject(run_id, event_type, attempt))

    async def history(self, run_id: str) -> list[Event]:
        info = await self.jetstream.stream_info(STREAM, subjects_filter=subject(run_id))
        return [event for at in info.state.subjects or () if (event := await self._last(at))]

    async def put_blob(self, run_id: str, digest: str, content: bytes) -> None:
        await self.blobs.put(blob_name(run_id, digest), content)

    async def get_blob(self, run_id: str, digest: str) -> bytes | None:
        with suppress(NotFoundError):
            return (await self.blobs.get(blob_name(run_id, digest))).data
        return None

    async def _last(self, at: str) -> Event | None:
        with suppress(NotFoundError):
            return await self.decode((await self.jetstream.get_last_msg(STREAM, at)).data or b"")
        return None


def blob_name(run_id: str, digest: str) -> str:
    return f"{run_id}/{digest}"
