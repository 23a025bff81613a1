from collections.abc import Iterator

from tieout_contracts.analyses import Runway, Shortfall
from tieout_contracts.audits.review import GatePassed
from tieout_shared.agent import Agent, Run
from tieout_shared.finance.runway import forecast

FLAGS = {"cash": "--cash and --cash-date", "burn": "--burn"}


def project(dossier: GatePassed, run: Run) -> Iterator[Runway]:
    figures = dossier.position.figures
    shortfall = tuple(Shortfall(lacks=name, supply_with=flag) for name, flag in FLAGS.items() if name not in figures)
    yield Runway(stamp=dossier.stamp(), shortfall=shortfall, **dict(forecast(dossier.position)))


AGENT: Agent = {GatePassed: project}
