from collections.abc import Iterator

from tieout_contracts.audits.review import ModelAudited
from tieout_contracts.audits.validate import ValidateRequest
from tieout_contracts.base import Message
from tieout_shared.agent import Agent, Run

# Each audit is imported by its handler, so that neither loads the other's readers.


def hold_or_pass(message: ModelAudited, run: Run) -> Iterator[Message]:
    from tieout_agents.validator.stop_gate.verdict import verdict

    yield verdict(message, run)


def validate(request: ValidateRequest, run: Run) -> Iterator[Message]:
    from tieout_agents.validator.cold_audit.verdict import verdict

    yield verdict(request, run)


AGENT: Agent = {ModelAudited: hold_or_pass, ValidateRequest: validate}
