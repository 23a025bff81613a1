"""An email's subject and body, and then the pages of the documents attached to it."""

import codecs
import email
import email.policy
import re
from collections.abc import Iterator
from dataclasses import replace
from email.message import MIMEPart
from itertools import chain
from pathlib import PurePath
from typing import cast

from tieout_contracts.base import Refusal
from tieout_shared.documents.html import visible_text
from tieout_shared.documents.model import Page, check_size, paginated
from tieout_shared.documents.reading import READERS, read_document
from tieout_shared.unpacking import text_of

MAX_ATTACHMENTS = 20
BODIES = ("text/html", "text/plain")
DOCUMENTS = {*chain(*READERS.values()), ".doc", ".ppt", ".odt", ".odp", ".rtf"} - {"", ".eml"}
"""Those that no reader takes are refused, so that a cover note does not pass for the whole."""
WESTERN = (None, "us-ascii", "iso-8859-1")
"""Mailers send Windows quotation marks under these names, or under none."""
QUOTING = re.compile(r"^(?:> ?)+", re.MULTILINE)


def read(name: str, content: bytes) -> list[Page]:
    message = email.message_from_bytes(content.removeprefix(codecs.BOM_UTF8), policy=email.policy.default)
    pages = paginated("\n".join(texts_in(name, message)))
    attached = [(file, part) for part in message.walk() if is_document(file := part.get_filename(""), part)]
    if len(attached) > MAX_ATTACHMENTS:
        raise Refusal(f"{name} has more than the limit of {MAX_ATTACHMENTS} documents attached.")
    for file, part in attached:
        pages += attached_pages(file, part)
        check_size(name, pages=len(pages), characters=sum(len(page.text) for page in pages))
    return [replace(page, number=number) for number, page in enumerate(pages, 1)]


def is_document(file: str, part: MIMEPart) -> bool:
    """Pictures, invitations and signatures are not, nor is what `texts_in` reads as the body."""
    is_body = part.is_multipart() or (part.get_content_type() in BODIES and not part.is_attachment())
    return PurePath(file).suffix.lower() in DOCUMENTS and not is_body


def attached_pages(file: str, part: MIMEPart) -> tuple[Page, ...]:
    try:
        return read_document(file, cast(bytes, part.get_payload(decode=True))).pages
    except Refusal as refusal:
        raise Refusal(f"An attachment cannot be read. {refusal}") from refusal


def texts_in(name: str, part: MIMEPart) -> Iterator[str]:
    """A body may come in several parts, around its pictures, and may hold a forwarded message."""
    if subject := part.get("Subject"):
        yield str(subject)
    if part.get_content_type() == "message/rfc822":
        yield from texts_in(name, part.get_content())
    elif part.get_content_type() == "multipart/alternative":
        # Recipients see the HTML, and the plain text is often a stub.
        versions = list(part.iter_parts())
        for shown in ([version for version in versions if version.get_body(("html",))] or versions)[:1]:
            yield from texts_in(name, shown)
    elif part.is_multipart():
        yield from (text for inner in part.iter_parts() for text in texts_in(name, inner))
    elif part.get_content_type() in BODIES and not part.is_attachment():
        body = decoded(name, part)
        yield visible_text(name, body) if part.get_content_subtype() == "html" else unwrapped(body, part)


def decoded(name: str, part: MIMEPart) -> str:
    try:
        if part.get_content_charset() in WESTERN:
            return text_of(name, cast(bytes, part.get_payload(decode=True)))
        return cast(str, part.get_content())
    except (LookupError, ValueError) as error:
        raise Refusal(f"{name} is in an unknown character set.") from error


def unwrapped(body: str, part: MIMEPart) -> str:
    """In flowed text, a line that ends in a space goes on in the next."""
    flowed, drops_space = (
        str(part.get_param(key)).lower() == on for key, on in (("format", "flowed"), ("delsp", "yes"))
    )
    body = QUOTING.sub("", body)
    return re.sub(r"(?<!--) \r?\n", "" if drops_space else " ", body) if flowed else body
