"""The gateway's routes. Each reaches only the caller's own runs, since the owner is part of every subject."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from fastapi.responses import JSONResponse
from fastapi.sse import EventSourceResponse, ServerSentEvent

from tieout import telemetry
from tieout.gateway.access import Caller
from tieout.gateway.submissions import BODY, received
from tieout.hosts.bus.log import StreamLog, event_in
from tieout.hosts.bus.records import Step, reply_at
from tieout.hosts.bus.store import Store
from tieout.hosts.bus.subjects import Address
from tieout.hosts.bus.submitting import listening, submit, until_completed
from tieout.reports import folder, room
from tieout.reports.saving import Files
from tieout_contracts.audits import result_model
from tieout_contracts.base import Contract, Reply, RunId

router = APIRouter(prefix="/runs", tags=["runs"])

Wait = Annotated[float, Query(ge=0, le=300, description="Seconds to wait for the run to end.")]
RENDERERS: dict[str, Callable[[Any], Files]] = {"review": folder.files_of, "room": room.files_of}
# Pages carry their own content policy. The sandbox keeps them out of the gateway's origin as well.
PAGE_HEADERS = {"Content-Security-Policy": "sandbox allow-scripts allow-downloads", "X-Content-Type-Options": "nosniff"}


class Working(Contract):
    run_id: str


ANSWERS: dict[int | str, dict[str, Any]] = {
    200: {"model": Reply, "description": "The run has ended, with any outcome."},
    202: {"model": Working, "description": "The run is accepted and has not ended."},
}


async def own_run(run_id: RunId, owner: Caller, http: Request) -> StreamLog:
    store: Store = http.app.state.store
    if not (request := await store.get(Address(owner, run_id).request)):
        raise HTTPException(404, f"You have no run {run_id}.")
    return StreamLog(store, request)


OwnRun = Annotated[StreamLog, Depends(own_run)]


async def answer(store: Store, address: Address, wait: float) -> Response:
    async with listening(store, address.completion) as notices:
        if not (reply := await reply_at(store, address)) and wait:
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    await anext(until_completed(store, address, notices))
            reply = await reply_at(store, address)
    body = reply or Working(run_id=address.root)
    return JSONResponse(body.to_json(), 200 if reply else 202, {"Location": f"{router.prefix}/{address.root}"})


@router.post("", responses=ANSWERS, openapi_extra={"requestBody": BODY})
async def submit_run(http: Request, owner: Caller, wait: Wait = 0) -> Response:
    """Submit a request of any kind. Sending the same run_id and content again is harmless."""
    state = http.app.state
    async with state.uploading[owner]:
        opening, blobs = await received(http, state.settings.gateway_max_bytes)
        address = Address(owner, opening.run_id)
        with telemetry.span(f"submit {opening.kind}", opening.run_id, http.headers):
            await submit(state.store, address, opening, blobs)
    del opening, blobs
    return await answer(state.store, address, wait)


@router.get("/{run_id}", responses=ANSWERS)
async def get_run(run: OwnRun, wait: Wait = 0) -> Response:
    return await answer(run.store, run.address, wait)


@router.get("/{run_id}/events", response_class=EventSourceResponse)
async def follow_run(run: OwnRun) -> AsyncIterator[ServerSentEvent]:
    """A `step` for each event from the run's first on, and then its `reply`."""
    async with listening(run.store, run.address.event()) as notices:
        past = await run.timeline()
        for entry, event in past:
            yield ServerSentEvent(event="step", data=Step.of(entry, event))
        if run.address.completion not in (seen := {entry.subject for entry, _ in past}):
            async for entry in until_completed(run.store, run.address, notices):
                if entry.subject not in seen:
                    yield ServerSentEvent(event="step", data=Step.of(entry, await event_in(entry, run.store)))
    yield ServerSentEvent(event="reply", data=await reply_at(run.store, run.address))


@router.get("/{run_id}/report/{name:path}", response_class=Response)
async def get_report(run: OwnRun, name: str) -> Response:
    """One of the files that the command line writes, such as report.html."""
    if not (reply := await reply_at(run.store, run.address)):
        raise HTTPException(409, "The run has not ended.")
    files = await asyncio.to_thread(rendered, reply)
    if name not in files:
        raise HTTPException(404, f"The run's report files are: {', '.join(files) or 'none'}.")
    return Response(files[name], headers=PAGE_HEADERS, media_type=mimetypes.guess_type(name)[0] or "text/plain")


def rendered(reply: Reply) -> Files:
    render = RENDERERS.get(reply.kind)
    return render(result_model(reply.kind).model_validate(reply.result)) if render and reply.result else {}
