"""What Word and PowerPoint files share: a zip of XML parts."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from lxml import etree

from tieout_contracts.base import Refusal
from tieout_shared.unpacking import checked_archive

OLE = b"\xd0\xcf\x11\xe0"


@contextmanager
def package(name: str, content: bytes, kind: str) -> Iterator[BytesIO]:
    if content.startswith(OLE):
        raise Refusal(f"{name} is encrypted, or in the old binary format. Save a new copy without a password.")
    checked_archive(name, content)
    try:
        yield BytesIO(content)
    except (etree.XMLSyntaxError, KeyError, ValueError) as error:
        raise Refusal(f"{name} is corrupt, or is not a {kind} file.") from error
