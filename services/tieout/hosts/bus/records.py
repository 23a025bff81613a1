"""Looks up, replays and removes runs. This needs an operator's rights."""

import uuid
from collections.abc import AsyncIterator
from datetime import datetime
from functools import partial
from typing import Self

from tieout.hosts.bus.log import StreamLog, event_in
from tieout.hosts.bus.store import Entry, Store
from tieout.hosts.bus.subjects import TOKEN, Address, chunk, stream_of
from tieout.hosts.bus.submitting import submit
from tieout_contracts.base import Contract, Outcome, Refusal, Reply
from tieout_contracts.events import DeadLetter, Event, RunCompleted


class Step(Contract):
    """An event without its data."""

    time: datetime
    run_id: str
    type: str
    attempt: int
    producer: str
    awaits: tuple[str, ...]

    @classmethod
    def of(cls, entry: Entry, event: Event) -> Self:
        return cls(time=entry.time, **event.model_dump(include=set(cls.model_fields)))


class Summary(Contract):
    submitted: datetime
    owner: str
    run_id: str
    kind: str
    outcome: Outcome | None


class Record(Contract):
    owner: str
    timeline: tuple[Step, ...]
    reply: Reply | None


def matching(owner: str | None, run_id: str | None = None) -> Address:
    if not all(name is None or TOKEN.fullmatch(name) for name in (owner, run_id)):
        raise Refusal(f"An owner or a run_id must match {TOKEN.pattern}.")
    return Address(owner or "*", run_id or "*")


async def locate(store: Store, run_id: str, owner: str | None) -> Address:
    """Also finds what is left of a run whose request is gone, or never came."""
    pattern = matching(owner, run_id)
    subjects = await store.subjects(f"{pattern.submitted}.>") + await store.subjects(f"{pattern.logged}.>")
    owners = sorted({Address.of(subject).owner for subject in subjects})
    if not owners:
        raise Refusal(f"The bus holds no run {run_id}.")
    if owners[1:]:
        raise Refusal(f"Several submitters have a run {run_id}. Choose one with --owner: {', '.join(owners)}.")
    return Address(owners[0], run_id)


async def log_at(store: Store, address: Address) -> StreamLog:
    if not (request := await store.get(address.request)):
        raise Refusal(f"The bus holds no request for run {address.root}.")
    return StreamLog(store, request)


async def reply_at(store: Store, address: Address) -> Reply | None:
    entry = await store.get(address.completion)
    return (await event_in(entry, store)).open(RunCompleted).reply if entry else None


async def latest(store: Store, pattern: str, limit: int) -> list[Entry]:
    """Oldest first. A stream reads only forwards, so this reads ever wider windows back from its end."""

    async def between(start: int, end: int) -> AsyncIterator[Entry]:
        while (entry := await store.get(pattern, first_from=start)) and entry.sequence < end:
            yield entry
            start = entry.sequence + 1

    state = (await store.persist(partial(store.jetstream.stream_info, stream_of(pattern)))).state
    found, end, window = list[Entry](), state.last_seq + 1, limit
    while end > max(state.first_seq, 1) and len(found) < limit:
        start = max(state.first_seq, 1, end - window)
        found[:0] = [entry async for entry in between(start, end)]
        end, window = start, 2 * window
    return found[-limit:]


async def summaries(store: Store, owner: str | None, limit: int) -> list[Summary]:
    async def summary(request: Entry) -> Summary:
        address, kind = Address.of(request.subject), (await event_in(request, store)).kind
        reply = await reply_at(store, address)
        outcome = reply.outcome if reply else None
        return Summary(submitted=request.time, owner=address.owner, run_id=address.root, kind=kind, outcome=outcome)

    requests = await latest(store, matching(owner).request, limit)
    return [await summary(request) for request in requests if TOKEN.fullmatch(Address.of(request.subject).root)]


async def dead_letters(store: Store, owner: str | None, limit: int) -> list[DeadLetter]:
    entries = await latest(store, matching(owner).dead_letter(), limit)
    return [DeadLetter.model_validate_json(entry.body) for entry in entries]


async def record(store: Store, run_id: str, owner: str | None) -> Record:
    address = await locate(store, run_id, owner)
    steps = tuple(Step.of(*pair) for pair in await (await log_at(store, address)).timeline())
    return Record(owner=address.owner, timeline=steps, reply=await reply_at(store, address))


async def replay(store: Store, run_id: str, owner: str | None) -> str:
    """Submits the same request, date and files as a new run of the same owner, and returns its id."""
    address = await locate(store, run_id, owner)
    opening = await event_in((await log_at(store, address)).entry, store)
    digests = {subject.split(".")[-2] for subject in await store.subjects(chunk(address.submitted))}
    files = {digest: await store.get_file(address.submitted, digest) for digest in digests}
    again = Address(address.owner, uuid.uuid4().hex)
    await submit(store, again, opening, {digest: content for digest, content in files.items() if content is not None})
    return again.root


async def purge(store: Store, run_id: str, owner: str | None) -> None:
    address = await locate(store, run_id, owner)
    if await store.get(address.request) and not await store.get(address.completion):
        raise Refusal(f"Run {run_id} has not ended. It can be purged once it has.")
    # The request goes first: an agent that is still at work sees that, and writes no more.
    for prefix in (address.submitted, address.logged):
        await store.persist(partial(store.jetstream.purge_stream, stream_of(prefix), subject=f"{prefix}.>"))
