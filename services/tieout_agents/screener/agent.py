from collections.abc import Iterator

from tieout_agents.screener.hyphens import mended
from tieout_agents.screener.prose import PAGE_BREAK
from tieout_agents.screener.screening import analyzed, classified
from tieout_agents.screener.second_reading import with_claude
from tieout_contracts.audits.comply import CopyScreened, CopySubmitted
from tieout_contracts.base import Refusal
from tieout_shared.agent import Agent, Run
from tieout_shared.documents import open_document
from tieout_shared.sentences import tidied

MAX_CHARACTERS = 1_000_000


def screen(submitted: CopySubmitted, run: Run) -> Iterator[CopyScreened]:
    request = submitted.request
    document = open_document(request.document, run) if request.document else None
    pages = [page.text for page in document.pages] if document else [request.text or ""]
    if sum(map(len, pages)) > MAX_CHARACTERS:
        raise Refusal(f"The copy is longer than the limit of {MAX_CHARACTERS:,} characters.")
    text = PAGE_BREAK.join(map(tidied, pages))
    piece = classified(mended(text) if document else text, request.facts())
    analyses, notes = with_claude(analyzed(piece), piece, run) if run.event.claude else (analyzed(piece), [])
    unread = document.scanned_pages if document else ()
    yield CopyScreened(analyses=analyses, text=piece.prose.text, notes=tuple(notes), unread_pages=unread)


AGENT: Agent = {CopySubmitted: screen}
