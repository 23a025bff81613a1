import typer

from tieout.terminal import NatsOption
from tieout.terminal.operating import LimitOption, LinesFlag, OwnerOption, on_the_bus, operate
from tieout.terminal.tables import print_rows
lazy from tieout.hosts.bus.records import summaries


def command(
    owner: OwnerOption = None, limit: LimitOption = 20, as_json: LinesFlag = False, nats: NatsOption = None
) -> None:
    """List the latest runs on the bus."""
    with on_the_bus():
        runs = operate(nats, lambda store: summaries(store, owner, limit))
    if as_json:
        typer.echo("".join(f"{run.model_dump_json()}\n" for run in runs), nl=False)
    else:
        rows = [(f"{run.submitted:%F %T}", run.owner, run.run_id, run.kind, run.outcome or "working") for run in runs]
        print_rows([("SUBMITTED (UTC)", "OWNER", "RUN", "KIND", "OUTCOME"), *rows])
