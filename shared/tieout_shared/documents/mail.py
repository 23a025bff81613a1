"""An email's subject and body. Attachments are not read."""

import email
import email.policy

from tieout_contracts.base import Refusal
from tieout_shared.documents.html import visible_text
from tieout_shared.documents.model import Page, paginated


def read(name: str, content: bytes) -> list[Page]:
    message = email.message_from_bytes(content, policy=email.policy.default)
    # Recipients see the HTML part, and the plain one is often a stub.
    part = message.get_body(("html", "plain"))
    try:
        body = part.get_content() if part is not None else ""
    except LookupError as error:
        raise Refusal(f"{name} is in an unknown character set.") from error
    if part is not None and part.get_content_subtype() == "html":
        body = visible_text(name, body)
    return paginated(f"{message.get('Subject', '')}\n{body}")
