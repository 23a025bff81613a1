import typer

from tieout.terminal import NatsOption
from tieout.terminal.operating import OwnerOption, RunArgument, on_the_bus, operate
lazy from tieout.hosts.bus.records import replay


def command(run_id: RunArgument, owner: OwnerOption = None, nats: NatsOption = None) -> None:
    """Submit a run's request and files again, and print the new run's id."""
    with on_the_bus():
        typer.echo(operate(nats, lambda store: replay(store, run_id, owner)))
