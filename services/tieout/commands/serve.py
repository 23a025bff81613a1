from typing import Annotated

import typer

from tieout.terminal import NatsOption, refuse


def command(
    agents: Annotated[list[str], typer.Argument(help="The agents to host, or `all`.")],
    nats: NatsOption = None,
    deadline: Annotated[float, typer.Option(envvar="TIEOUT_DEADLINE", help="Seconds that a run may take.")] = 600,
) -> None:
    """Host agents on NATS JetStream."""
    import asyncio
    import logging

    import tieout_agents
    from tieout.hosts.bus.service import serve

    names = tieout_agents.names() if agents == ["all"] else agents
    if unknown := set(names) - set(tieout_agents.names()):
        refuse(f"No agent is called {', '.join(sorted(unknown))}. The agents are {', '.join(tieout_agents.names())}.")
    logging.basicConfig(level="INFO")
    asyncio.run(serve(nats or "nats://127.0.0.1:4222", {name: tieout_agents.load(name) for name in names}, deadline))
