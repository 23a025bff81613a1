import json
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from typing import Annotated

import typer

from tieout.terminal import NatsOption, printable
from tieout.terminal.operating import OwnerOption, RunArgument, on_the_bus, operate
from tieout.terminal.tables import print_rows
lazy from tieout.hosts.bus.records import Step, record
lazy from tieout_contracts.audits import result_model
lazy from tieout_contracts.base import Json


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
        typer.echo(run.model_dump_json())
        return
    typer.echo(f"Run {run_id} of {run.owner}, submitted {run.timeline[0].time:%F %T} UTC\n")
    print_timeline(run.timeline)
    if not run.reply:
        typer.echo("\nThe run has not ended.")
        return
    typer.echo(f"\nOutcome: {run.reply.outcome}. {printable(run.reply.error or '')}".rstrip())
    if run.reply.result:
        typer.echo()
        print_result(run.reply.kind, run.reply.result)


def print_timeline(steps: Sequence[Step]) -> None:
    """A child run's events carry the end of its id, as in `~2`."""
    rows = [("SECONDS", "EVENT", "FROM", "TO")]
    for step in steps:
        seconds, child = (step.time - steps[0].time).total_seconds(), step.run_id.removeprefix(steps[0].run_id)
        rows.append((f"{seconds:7.3f}", f"{child} {step.type}".strip(), step.producer, ", ".join(step.awaits)))
    print_rows(rows)


def print_result(kind: str, result: Json) -> None:
    """As the audit's own subcommand does. One that has none is shown as JSON."""
    module = f"{__package__}.{kind}"
    if find_spec(module) and (show := getattr(import_module(module), "show", None)):
        with suppress(ValueError):  # Another version may have stored it.
            show(result_model(kind).model_validate(printable(result)))
            return
    typer.echo(json.dumps(result, indent=1))
