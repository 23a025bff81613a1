"""What Word and PowerPoint files share: a zip of XML parts."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from lxml import etree

from tieout_contracts.base import Refusal

OLE = b"\xd0\xcf\x11\xe0"
MAX_UNPACKED_BYTES = 500 * 2**20


@contextmanager
def package(name: str, content: bytes, kind: str) -> Iterator[BytesIO]:
    if content.startswith(OLE):
        raise Refusal(f"{name} is encrypted, or in the old binary format. Save a new copy without a password.")
    try:
        if sum(part.file_size for part in zipfile.ZipFile(BytesIO(content)).infolist()) > MAX_UNPACKED_BYTES:
            raise Refusal(f"{name} unpacks to more than the limit of {MAX_UNPACKED_BYTES // 2**20} MB.")
        yield BytesIO(content)
    except (zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError, KeyError, ValueError) as error:
        raise Refusal(f"{name} is corrupt, or is not a {kind} file.") from error
