from collections.abc import Iterator

from tieout_agents.coach.commentary import commentary
from tieout_contracts.analyses import Coaching
from tieout_contracts.audits.review import CoachingPayload
from tieout_shared.agent import Agent, Run
lazy from tieout_agents.coach.claude_commentary import rewritten


def coach(payload: CoachingPayload, run: Run) -> Iterator[Coaching]:
    own = commentary(payload)
    yield rewritten(own, payload, run) if run.event.claude else own


AGENT: Agent = {CoachingPayload: coach}
