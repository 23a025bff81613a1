from collections.abc import Iterator

from tieout_contracts.audits.review import ModelAudited
from tieout_contracts.audits.validate import ValidateRequest
from tieout_contracts.base import Message
from tieout_shared.agent import Agent, Run
lazy from tieout_agents.validator.cold_audit.verdict import verdict as cold_verdict
lazy from tieout_agents.validator.stop_gate.verdict import verdict as gate_verdict


def hold_or_pass(message: ModelAudited, run: Run) -> Iterator[Message]:
    yield gate_verdict(message, run)


def validate(request: ValidateRequest, run: Run) -> Iterator[Message]:
    yield cold_verdict(request, run)


AGENT: Agent = {ModelAudited: hold_or_pass, ValidateRequest: validate}
