"""One module for each kind of audit. Each names its `REQUEST` and `RESULT` models."""

import importlib
import pkgutil
from functools import cache

from pydantic import ValidationError

from tieout_contracts.base import Contract, Json, Refusal, Request, explain


@cache
def kinds() -> tuple[str, ...]:
    return tuple(module.name for module in pkgutil.iter_modules(__path__))


def request_model(kind: object) -> type[Request]:
    if kind not in kinds():
        raise Refusal(f"A request needs a kind, one of: {', '.join(kinds())}.")
    model: type[Request] = importlib.import_module(f"{__name__}.{kind}").REQUEST
    return model


def result_model(kind: str) -> type[Contract]:
    model: type[Contract] = importlib.import_module(f"{__name__}.{kind}").RESULT
    return model


def parse_request(request: Json) -> Request:
    try:
        return request_model(request.get("kind")).model_validate(request)
    except ValidationError as error:
        raise Refusal(f"The request is not valid. {explain(error)}.") from error
