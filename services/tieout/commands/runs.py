from tieout.terminal import NatsOption
from tieout.terminal.operating import LimitOption, LinesFlag, OwnerOption, on_the_bus, operate, print_listing
lazy from tieout.hosts.bus.records import summaries


def command(
    owner: OwnerOption = None, limit: LimitOption = 20, as_json: LinesFlag = False, nats: NatsOption = None
) -> None:
    """List the latest runs on the bus."""
    with on_the_bus():
        runs = operate(nats, lambda store: summaries(store, owner, limit))
    print_listing(
        runs,
        as_json,
        {
            "SUBMITTED (UTC)": lambda run: f"{run.submitted:%F %T}",
            "OWNER": lambda run: run.owner,
            "RUN": lambda run: run.run_id,
            "KIND": lambda run: run.kind,
            "OUTCOME": lambda run: run.outcome or "working",
        },
        "The bus holds no runs.",
    )
