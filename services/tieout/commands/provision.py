import typer

from tieout.terminal import NatsOption
from tieout.terminal.operating import on_the_bus, operate
lazy import tieout_agents
lazy from tieout.hosts.bus.settings import Settings
lazy from tieout.hosts.bus.streams import provision, routes_of


def command(nats: NatsOption = None) -> None:
    """Create the streams and every agent's consumers, or bring them in line with the settings."""
    with on_the_bus():
        settings = Settings.read()
        routes = routes_of({name: tieout_agents.load(name) for name in tieout_agents.names()})
        operate(nats, lambda store: store.persist(lambda: provision(store.jetstream, settings, routes, update=True)))
    typer.echo(f"Provisioned the streams and {len(routes)} consumers. Runs are kept {settings.retention_days:g} days.")
