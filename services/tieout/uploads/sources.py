"""Reads what a caller points at."""

from dataclasses import dataclass
from pathlib import Path

from tieout_contracts.base import Refusal
lazy from tieout.uploads.google_sheets import download

MAX_FILE_BYTES = 100 * 2**20


@dataclass(frozen=True)
class Upload:
    """A file's name and bytes. A request may hold one wherever it takes a path."""

    name: str
    content: bytes


def fetch(source: str) -> Upload:
    """Takes a path, or a Google Sheets link."""
    if source.startswith(("http://", "https://")):
        upload = Upload(*download(source, MAX_FILE_BYTES + 1))
    else:
        try:
            with Path(source).open("rb") as file:
                upload = Upload(Path(source).name, file.read(MAX_FILE_BYTES + 1))
        except (OSError, ValueError) as error:
            raise Refusal(f"{source} cannot be read: {getattr(error, 'strerror', error)}.") from error
    if len(upload.content) > MAX_FILE_BYTES:
        raise Refusal(f"{upload.name} is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.")
    return upload
