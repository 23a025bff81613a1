"""Parts of a request that may come inline or as a JSON file."""

import json

from pydantic import ValidationError

from tieout_contracts.base import Contract, FileRef, Refusal, explain
from tieout_shared.agent import Run


def opened[C: Contract](part: C | FileRef | None, expected: type[C], run: Run) -> C | None:
    if not isinstance(part, FileRef):
        return part
    try:
        content = run.read(part)
        return expected.model_validate_json(content.decode(json.detect_encoding(content)))
    except UnicodeDecodeError as error:
        raise Refusal(f"{part.name} is not JSON: save it as UTF-8 text.") from error
    except ValidationError as error:
        raise Refusal(f"{part.name} cannot be used. {explain(error)}.") from error
