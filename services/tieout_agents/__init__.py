"""One folder for each agent, whose `agent.py` defines `AGENT`. The folder's name is the agent's."""

import importlib
import pkgutil

from tieout_shared.agent import Agent


def names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__)]


def load(name: str) -> Agent:
    agent: Agent = importlib.import_module(f"{__name__}.{name}.agent").AGENT
    return agent
