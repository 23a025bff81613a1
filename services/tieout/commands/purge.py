import typer

from tieout.terminal import NatsOption
from tieout.terminal.operating import OwnerOption, RunArgument, on_the_bus, operate
lazy from tieout.hosts.bus.records import purge


def command(run_id: RunArgument, owner: OwnerOption = None, nats: NatsOption = None) -> None:
    """Remove a run from the bus, with its files, events and child runs."""
    with on_the_bus():
        operate(nats, lambda store: purge(store, run_id, owner))
    typer.echo(f"Purged {run_id}.")
