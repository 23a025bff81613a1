from collections.abc import Iterator

from tieout_agents.checklist.model import Model
from tieout_agents.checklist.scoring import assessed_items, scored
from tieout_contracts.analyses import Checklist
from tieout_contracts.audits.review import GatePassed
from tieout_shared.agent import Agent, Run
from tieout_shared.workbook import open_workbook


def assess(dossier: GatePassed, run: Run) -> Iterator[Checklist]:
    yield scored(assessed_items(Model(dossier, open_workbook(dossier.model, run))), dossier.stamp())


AGENT: Agent = {GatePassed: assess}
