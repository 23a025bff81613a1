"""Reads what a caller points at."""

from dataclasses import dataclass
from pathlib import Path

from tieout_contracts.base import Refusal

MAX_FILE_BYTES = 100 * 2**20


@dataclass(frozen=True)
class Upload:
    """A file's name and bytes. A request may hold one wherever it takes a path."""

    name: str
    content: bytes


def fetch(source: str) -> Upload:
    path = Path(source)
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise Refusal(f"{source} cannot be read: {getattr(error, 'strerror', error)}.") from error
    if len(content) > MAX_FILE_BYTES:
        raise Refusal(f"{path.name} is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.")
    return Upload(path.name, content)
