from collections.abc import Iterator

from tieout_agents.checklist.model import Model
from tieout_agents.checklist.scoring import assessed_items, scored
from tieout_contracts.analyses import Checklist
from tieout_contracts.audits.review import GatePassed
from tieout_shared.agent import Agent, Run
from tieout_shared.workbook import open_workbook
lazy from tieout_agents.checklist.second_reading import second_reading


def assess(dossier: GatePassed, run: Run) -> Iterator[Checklist]:
    model = Model(dossier, open_workbook(dossier.model, run))
    items = assessed_items(model)
    notes: tuple[str, ...] = ()
    if run.event.claude:
        items, notes = second_reading(items, model, run)
    yield scored(items, dossier.stamp()).model_copy(update={"notes": notes})


AGENT: Agent = {GatePassed: assess}
