"""extract: read a model's inputs."""

from typing import Literal

from tieout_contracts.base import FileRef, Request
from tieout_contracts.inputs import Inputs


class ExtractRequest(Request):
    to = ("extractor",)
    kind: Literal["extract"] = "extract"
    model: FileRef


REQUEST, RESULT = ExtractRequest, Inputs
