"""Vocabulary and thresholds: TOML files that a user can extend."""

import os
import pkgutil
from functools import cache
from pathlib import Path
from typing import Any

import rtoml

from tieout_contracts.base import Refusal


@cache
def load(package: str, name: str) -> dict[str, Any]:
    """The shipped file, with the file of the same name in TIEOUT_DATA_DIR laid over it."""
    data = rtoml.loads((pkgutil.get_data(package, name) or b"").decode())
    if (folder := os.environ.get("TIEOUT_DATA_DIR")) and (own := Path(folder, name)).is_file():
        try:
            return dict(merged(data, rtoml.loads(own.read_text(encoding="utf-8-sig"))))
        except ValueError as error:
            raise Refusal(f"{name} in TIEOUT_DATA_DIR is not TOML saved as UTF-8: {error}.") from error
    return data


def merged(shipped: Any, own: Any) -> Any:
    """Tables merge, lists of words grow, and anything else is replaced."""
    if isinstance(shipped, dict) and isinstance(own, dict):
        return shipped | {key: merged(shipped.get(key), value) for key, value in own.items()}
    if isinstance(shipped, list) and isinstance(own, list) and all(isinstance(item, str) for item in shipped):
        return shipped + own
    return own
