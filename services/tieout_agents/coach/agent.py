from collections.abc import Iterator

from tieout_agents.coach.commentary import commentary
from tieout_contracts.analyses import Coaching
from tieout_contracts.audits.review import CoachingPayload
from tieout_shared.agent import Agent, Run


def coach(payload: CoachingPayload, run: Run) -> Iterator[Coaching]:
    yield commentary(payload)


AGENT: Agent = {CoachingPayload: coach}
