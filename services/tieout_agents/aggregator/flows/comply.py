"""Copy goes to the screener. Another system's analyses go straight to the synthesizer, so no screener need run."""

from collections.abc import Iterator

from tieout_contracts.audits.comply import ComplyRequest, CopyScreened, CopySubmitted
from tieout_contracts.base import Message
from tieout_shared.agent import Agent, Run


def route(request: ComplyRequest, run: Run) -> Iterator[Message]:
    if not (analyses := request.analyses):
        yield CopySubmitted(request=request)
        return
    if inferred := analyses.classify_request_type:
        analyses = analyses.model_copy(update={"classify_request_type": inferred.model_copy(update=request.facts())})
    yield CopyScreened(analyses=analyses)


JOINS: Agent = {ComplyRequest: route}
