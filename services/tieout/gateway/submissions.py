"""Turns an HTTP body into a request and its files.

The client's upload hooks are not run here, since they open paths and fetch URLs. A file comes as bytes or not at all.
"""

import uuid
from datetime import date
from typing import Any, get_args, get_origin

from fastapi import Request
from pydantic_core import from_json
from starlette.datastructures import FormData, UploadFile

from tieout.uploads import file_fields
from tieout_contracts.audits import parse_request
from tieout_contracts.base import FileRef, Json, Refusal
from tieout_contracts.events import Event

MAX_NAME_LENGTH = 1024
BODY = {
    "required": True,
    "content": {
        "multipart/form-data": {
            "schema": {
                "type": "object",
                "required": ["request"],
                "properties": {"request": {"type": "string", "description": "The request as JSON, less its files."}},
                "additionalProperties": {
                    "type": "string",
                    "format": "binary",
                    "description": "A file, named after its field in the request. Repeat it for a list.",
                },
            }
        },
        "application/json": {"schema": {"type": "object", "description": "A request that has no files."}},
    },
}


async def received(http: Request, max_bytes: int) -> tuple[Event, dict[str, bytes]]:
    blobs: dict[str, bytes] = {}
    if http.headers.get("content-type", "").startswith("multipart/form-data"):
        async with http.form(max_part_size=max_bytes) as form:
            part = form.get("request", "")
            request = json_object(await part.read() if isinstance(part, UploadFile) else part)
            request |= await files_in(form, request.get("kind"), blobs)
    else:
        request = json_object(await http.body())
    checked = parse_request(request)
    content = checked.model_dump(mode="json", by_alias=True, exclude_unset=True)
    return Event.opening(checked.run_id or uuid.uuid4().hex, content, date.today()), blobs


def json_object(text: str | bytes) -> Json:
    if not text:
        raise Refusal("The request is missing: send it as the JSON body, or as a form's `request` part.")
    try:
        request = from_json(text)
    except ValueError as error:
        raise Refusal(f"The request is not JSON: {error}.") from error
    if not isinstance(request, dict):
        raise Refusal("The request is not a JSON object.")
    return request


async def files_in(form: FormData, kind: object, blobs: dict[str, bytes]) -> Json:
    fields = file_fields(kind)
    attached: Json = {}
    for name in form.keys() - {"request"}:
        if name not in fields:
            raise Refusal(f"A {kind} request takes files as: {', '.join(fields) or 'nothing'}.")
        files = []
        for part in form.getlist(name):
            if not isinstance(part, UploadFile):
                raise Refusal(f"{name} must be an uploaded file, not a path or a URL.")
            content = await part.read()
            files.append(FileRef.of((part.filename or name)[-MAX_NAME_LENGTH:], content))
            blobs[files[-1].digest] = content
        if len(files) > 1 and not holds_many(fields[name]):
            raise Refusal(f"{name} takes one file.")
        attached[name] = files if holds_many(fields[name]) else files[0]
    return attached


def holds_many(annotation: Any) -> bool:
    return get_origin(annotation) is tuple or any(map(holds_many, get_args(annotation)))
