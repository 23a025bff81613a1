from collections.abc import Iterator

from tieout_contracts.audits.review import ModelAudited
from tieout_contracts.base import Message
from tieout_shared.agent import Agent, Run


def hold_or_pass(message: ModelAudited, run: Run) -> Iterator[Message]:
    # Imported here, so that the validator's other audit does not load the workbook readers.
    from tieout_agents.validator.stop_gate.verdict import verdict

    yield verdict(message, run)


AGENT: Agent = {ModelAudited: hold_or_pass}
