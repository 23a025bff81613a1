from collections.abc import Iterator, Sequence
from typing import get_args

from tieout_agents.retriever.index import Index, open_index
from tieout_agents.retriever.ranking import ranked
from tieout_contracts.audits.find import (
    FindRequest,
    FindResult,
    FoundPassage,
    PassagesJudged,
    PassagesRetrieved,
    SearchAttempt,
    UnreadDocument,
)
from tieout_contracts.audits.judge import Label
from tieout_contracts.base import FileRef, Message, Refusal
from tieout_contracts.events import Finished
from tieout_shared.agent import Agent, Run
from tieout_shared.evidence.question import read_question

PASSAGES, MOST_KEPT, MOST_REWRITES = 5, 3, 2


def opened(request: FindRequest, run: Run) -> tuple[dict[FileRef, Index], list[UnreadDocument]]:
    library, unread = {}, []
    # A second copy of a file would pass for a second source.
    for file in {file.digest: file for file in request.documents}.values():
        if isinstance(index := open_index(file, run), UnreadDocument):
            unread.append(index)
            continue
        library[file] = index
        if pages := index.scanned_pages:
            cause = f"{file.name} has pages that hold a picture and no text: {', '.join(map(str, pages))}."
            unread.append(UnreadDocument(file=file.name, cause=cause, pages=pages))
    if not library:
        raise Refusal(" ".join(document.cause for document in unread))
    return library, unread


def best_of(attempts: Sequence[SearchAttempt]) -> SearchAttempt:
    """The earliest, unless a later one has more evidence."""
    return max(attempts, key=lambda attempt: (attempt.count("CORRECT"), attempt.verdict == "SUFFICIENT"))


def by_label(attempt: SearchAttempt) -> SearchAttempt:
    pairs = zip(attempt.passage_judgments, attempt.passages, strict=True)
    ordered = sorted(pairs, key=lambda pair: get_args(Label).index(pair[0].label))
    judgments, passages = tuple(pair[0] for pair in ordered), tuple(pair[1] for pair in ordered)
    return attempt.model_copy(update={"passage_judgments": judgments, "passages": passages})


def worth_keeping(attempt: SearchAttempt) -> tuple[FoundPassage, ...]:
    return by_label(attempt).passages[: min(MOST_KEPT, len(attempt.passages) - attempt.count("IRRELEVANT"))]


def conclusion(attempts: tuple[SearchAttempt, ...], unread: Sequence[UnreadDocument]) -> Finished:
    result = FindResult(attempts=attempts, unread=tuple(unread), **dict(by_label(best_of(attempts))))
    if not result.count("CORRECT") and (files := [document.file for document in unread if not document.pages]):
        error = f"No answer was found, but it may be in what could not be read: {', '.join(files)}."
        return Finished(outcome="incomplete", result=result.to_json(), error=error)
    return Finished.judging(result, passed=result.verdict == "SUFFICIENT")


def search(request: FindRequest, run: Run) -> Iterator[PassagesRetrieved]:
    question = read_question(request.question)
    passages = ranked(question, question, opened(request, run)[0], seen=())
    yield PassagesRetrieved(request=request, query=request.question, passages=tuple(passages[:PASSAGES]))


def search_again(message: PassagesJudged, run: Run) -> Iterator[Message]:
    request, attempts = message.request, message.attempts
    library, unread = opened(request, run)
    if (query := attempts[-1].rewrite_query) and len(attempts) <= MOST_REWRITES:
        seen = {passage.chunk_id for attempt in attempts for passage in attempt.passages}
        if fresh := ranked(read_question(request.question), read_question(query), library, seen):
            passages = (*worth_keeping(attempts[-1]), *fresh)[:PASSAGES]
            yield PassagesRetrieved(request=request, query=query, passages=passages, earlier=attempts)
            return
    yield conclusion(attempts, unread)


AGENT: Agent = {FindRequest: search, PassagesJudged: search_again}
