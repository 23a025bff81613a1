"""Opens what files come wrapped in: a zip archive, or a text encoding."""

import copy
import re
import zipfile
import zlib
from contextlib import suppress
from io import BytesIO

lazy from charset_normalizer import from_bytes

from tieout_contracts.base import Refusal

MAX_UNPACKED_BYTES = 256 * 2**20
MAX_PARTS = 10_000
OLE = b"\xd0\xcf\x11\xe0"
"""How the old Office formats start, and the new ones once encrypted."""
ENCODINGS = ["utf_16", "utf_32", "cp1252", "cp1251", "cp932", "gb18030"]
"""What else spreadsheets save in the languages of the vocabulary, likeliest first: a table of figures fits several."""
NOT_WESTERN = re.compile(rb"\0|[\x80-\xff]{4}")


def text_of(name: str, content: bytes) -> str:
    # The library judges by prose. Given a table of prices, it takes £ and € for Japanese or Russian letters.
    with suppress(UnicodeDecodeError):
        return content.decode("utf-8-sig")
    if not NOT_WESTERN.search(content):
        return content.decode("cp1252", "replace")
    if not (matches := from_bytes(content, cp_isolation=ENCODINGS, preemptive_behaviour=False)):
        raise Refusal(f"{name} is not text in a known encoding. Save it as UTF-8.")
    return str(min(matches, key=lambda match: (match.chaos, min(map(ENCODINGS.index, match.could_be_from_charset)))))


def checked_archive(name: str, content: bytes) -> zipfile.ZipFile:
    """An archive that any library may unpack: whole, within the limits, and as large as it says it is."""
    try:
        archive = zipfile.ZipFile(BytesIO(content))
        parts = archive.infolist()
        if len(parts) > MAX_PARTS:
            raise Refusal(f"{name} holds more than the limit of {MAX_PARTS:,} parts.")
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise Refusal(f"{name} unpacks to more than the limit of {MAX_UNPACKED_BYTES // 2**20} MB.")
        if any(part.flag_bits & 1 for part in parts):
            raise Refusal(f"{name} is encrypted. Save a copy without the password.")
        for part in parts:
            verify(archive, part)
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError) as error:
        raise Refusal(f"{name} is corrupt or incomplete. Save or download it again.") from error
    return archive


def verify(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> None:
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile("Office files use no other compression, and others cannot be unpacked in steps.")
    # zipfile stops at the declared size, which would hide a bomb that understates it.
    longer = copy.copy(part)
    longer.file_size += 1
    with archive.open(longer) as stream:
        if sum(map(len, iter(lambda: stream.read(2**18), b""))) != part.file_size:
            raise zipfile.BadZipFile("A part is not of its declared size.")
