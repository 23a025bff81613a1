"""Reads the text that a command is given."""

import sys

from tieout.terminal import refuse
from tieout.uploads.sources import MAX_FILE_BYTES, Upload, fetch
from tieout_contracts.base import Refusal
from tieout_shared.unpacking import text_of


def text_from(source: str) -> str:
    """A file's, or for `-` that of standard input."""
    try:
        upload = Upload("Standard input", sys.stdin.buffer.read(MAX_FILE_BYTES + 1)) if source == "-" else fetch(source)
        if len(upload.content) > MAX_FILE_BYTES:
            refuse(f"{upload.name} is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.")
        return text_of(upload.name, upload.content)
    except Refusal as refusal:
        refuse(refusal)
