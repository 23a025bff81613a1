"""One folder for each agent, whose `agent.py` defines `AGENT`. The folder's name is the agent's."""

import importlib
import pkgutil
from collections.abc import Callable

from tieout_shared.agent import Agent


def names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__)]


def load(name: str, kind: str | None = None) -> Agent:
    """An `AGENT` that is a function of the kind of audit loads only what that kind needs. None stands for all."""
    agent: Agent | Callable[[str | None], Agent] = importlib.import_module(f"{__name__}.{name}.agent").AGENT
    return agent(kind) if callable(agent) else agent
