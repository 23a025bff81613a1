import json
from typing import Annotated

import typer

from tieout.terminal import NatsOption, printable
from tieout.terminal.operating import OwnerOption, RunArgument, on_the_bus, operate
from tieout.terminal.tables import print_rows
lazy from tieout.hosts.bus.records import record


def command(
    run_id: RunArgument,
    owner: OwnerOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the timeline and the reply as JSON.")] = False,
    nats: NatsOption = None,
) -> None:
    """Show a run on the bus: its timeline and its result."""
    with on_the_bus():
        run = operate(nats, lambda store: record(store, run_id, owner))
    if as_json:
        return typer.echo(run.model_dump_json())
    started = run.timeline[0].time
    typer.echo(f"Run {run_id} of {run.owner}, submitted {started:%F %T} UTC\n")
    rows = [
        (f"{(step.time - started).total_seconds():.3f}", step.run_id, step.type, step.producer, ", ".join(step.awaits))
        for step in run.timeline
    ]
    print_rows([("SECONDS", "RUN", "EVENT", "FROM", "TO"), *rows])
    if not run.reply:
        return typer.echo("\nThe run has not ended.")
    typer.echo(f"\nOutcome: {run.reply.outcome}. {printable(run.reply.error or '')}".rstrip())
    return typer.echo(json.dumps(run.reply.result, indent=1)) if run.reply.result else None
