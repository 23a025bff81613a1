"""Vocabulary and thresholds: TOML files that a user can extend."""

import os
import tomllib
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any


@cache
def load(package: str, name: str) -> dict[str, Any]:
    """The shipped file, with the file of the same name in TIEOUT_DATA_DIR laid over it."""
    data = tomllib.loads(resources.files(package).joinpath(name).read_text(encoding="utf-8"))
    if (folder := os.environ.get("TIEOUT_DATA_DIR")) and (own := Path(folder, name)).is_file():
        data = merged(data, tomllib.loads(own.read_text(encoding="utf-8")))
    return data


def merged(shipped: Any, own: Any) -> Any:
    """Tables merge, lists of words grow, and anything else is replaced."""
    if isinstance(shipped, dict) and isinstance(own, dict):
        return shipped | {key: merged(shipped.get(key), value) for key, value in own.items()}
    if isinstance(shipped, list) and isinstance(own, list) and all(isinstance(item, str) for item in shipped):
        return shipped + own
    return own
