"""Reads what a caller points at."""

from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import BinaryIO, Self

from tieout_contracts.base import Refusal
lazy from tieout.uploads.google_sheets import download

MAX_FILE_BYTES = 100 * 2**20


@dataclass(frozen=True)
class Upload:
    """A file's name and bytes. A request may hold one wherever it takes a path."""

    name: str
    content: bytes

    @classmethod
    def read(cls, name: str, stream: BinaryIO) -> Self:
        if len(content := stream.read(MAX_FILE_BYTES + 1)) > MAX_FILE_BYTES:
            raise Refusal(f"{name} is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.")
        return cls(name, content)


def fetch(source: str) -> Upload:
    """Takes a path, or a Google Sheets link."""
    if source.startswith(("http://", "https://")):
        name, content = download(source, MAX_FILE_BYTES + 1)
        return Upload.read(name, BytesIO(content))
    try:
        with Path(source).open("rb") as file:
            return Upload.read(Path(source).name, file)
    except (OSError, ValueError) as error:
        raise Refusal(f"{source} cannot be read: {getattr(error, 'strerror', error)}.") from error
