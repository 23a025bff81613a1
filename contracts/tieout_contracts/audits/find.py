"""find: retrieve evidence from documents, have it judged, and search again for what is missing."""

from typing import Literal

from pydantic import Field

from tieout_contracts.audits.judge import GivenPassage, JudgeResult, QuestionText
from tieout_contracts.base import Contract, FileRef, Message, Request

MAX_DOCUMENTS = 100


class FindRequest(Request):
    to = ("retriever",)
    kind: Literal["find"] = "find"
    question: QuestionText
    documents: tuple[FileRef, ...] = Field(min_length=1, max_length=MAX_DOCUMENTS)


class FoundPassage(GivenPassage):
    file: str
    page: int


class UnreadDocument(Contract):
    file: str
    cause: str
    pages: tuple[int, ...] = Field(default=(), description="The scanned pages, when the others were read.")


class SearchAttempt(JudgeResult):
    """One search, and the judgment of its passages against the original question."""

    query: str
    passages: tuple[FoundPassage, ...]


class PassagesRetrieved(Message):
    to = ("crag_judge",)
    request: FindRequest
    query: str
    passages: tuple[FoundPassage, ...]
    earlier: tuple[SearchAttempt, ...] = ()

    def turn(self) -> int:
        return len(self.earlier)


class PassagesJudged(Message):
    to = ("retriever",)
    request: FindRequest
    attempts: tuple[SearchAttempt, ...]

    def turn(self) -> int:
        return len(self.attempts) - 1


class FindResult(SearchAttempt):
    """The best attempt."""

    attempts: tuple[SearchAttempt, ...]
    unread: tuple[UnreadDocument, ...]


REQUEST, RESULT = FindRequest, FindResult
