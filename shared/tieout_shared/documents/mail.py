"""An email's subject and body. Attachments are not read."""

import codecs
import email
import email.policy
from email.message import MIMEPart
from typing import cast

from tieout_contracts.base import Refusal
from tieout_shared.documents.html import visible_text
from tieout_shared.documents.model import Page, paginated
from tieout_shared.unpacking import text_of


def read(name: str, content: bytes) -> list[Page]:
    message = email.message_from_bytes(content.removeprefix(codecs.BOM_UTF8), policy=email.policy.default)
    # Recipients see the HTML part, and the plain one is often a stub.
    part = message.get_body(("html", "plain"))
    return paginated(f"{message.get('Subject', '')}\n{'' if part is None else body_of(name, part)}")


def body_of(name: str, part: MIMEPart) -> str:
    try:
        # With no character set named, the library takes the text for ASCII and loses the rest.
        named = part.get_param("charset")
        body = part.get_content() if named else text_of(name, cast(bytes, part.get_payload(decode=True)))
    except (LookupError, ValueError) as error:
        raise Refusal(f"{name} is in an unknown character set.") from error
    return visible_text(name, body) if part.get_content_subtype() == "html" else body
