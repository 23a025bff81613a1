"""Turns the paths in a caller's request into blobs, so that no path or URL goes further than the client.

A module here named after a kind may define `prepare(request, uploads)`, which runs first and returns the request.
"""

import importlib
import importlib.util
import os
from typing import Any, get_args

from tieout.uploads.sources import Upload, fetch
from tieout_contracts.audits import request_model
from tieout_contracts.base import FileRef, Json


class Uploads:
    def __init__(self) -> None:
        self.blobs: dict[str, bytes] = {}

    def add(self, upload: Upload) -> Json:
        file = FileRef.of(upload.name, upload.content)
        self.blobs[file.digest] = upload.content
        return file.to_json()

    def attach(self, request: Json) -> Json:
        fields = file_fields(request.get("kind"))
        if importlib.util.find_spec(hook := f"{__name__}.{request['kind']}"):
            request = importlib.import_module(hook).prepare(request, self)
        return {name: self._attached(value) if name in fields else value for name, value in request.items()}

    def _attached(self, value: Any) -> Any:
        if isinstance(value, Upload):
            return self.add(value)
        if isinstance(value, list | tuple):
            return [self._attached(item) for item in value]
        return self.add(fetch(os.fspath(value))) if isinstance(value, str | os.PathLike) else value


def file_fields(kind: object) -> dict[str, Any]:
    """The fields of that kind of request that take files, each with its type."""
    fields = request_model(kind).model_fields
    return {name: field.annotation for name, field in fields.items() if holds_files(field.annotation)}


def holds_files(annotation: Any) -> bool:
    return annotation is FileRef or any(map(holds_files, get_args(annotation)))
