from typing import Annotated

import typer

from tieout.terminal import NatsOption
from tieout.terminal.operating import on_the_bus
lazy import tieout_agents
lazy from tieout.hosts.bus.service import run_service
lazy from tieout.hosts.bus.settings import Settings
lazy from tieout_contracts.base import Refusal


def command(
    agents: Annotated[list[str], typer.Argument(help="The agents to host, or `all`.")],
    nats: NatsOption = None,
    deadline: Annotated[float | None, typer.Option(help="Seconds that one stage of a run may take.")] = None,
) -> None:
    """Host agents on NATS JetStream."""
    names = tieout_agents.names() if agents == ["all"] else agents
    if unknown := set(names) - set(tieout_agents.names()):
        raise Refusal(
            f"No agent is called {', '.join(sorted(unknown))}. The agents are {', '.join(tieout_agents.names())}."
        )
    with on_the_bus():
        settings = Settings.read(nats_url=nats, deadline=deadline)
        run_service({name: tieout_agents.load(name) for name in names}, settings)
