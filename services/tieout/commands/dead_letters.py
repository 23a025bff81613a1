from tieout.terminal import NatsOption
from tieout.terminal.operating import LimitOption, LinesFlag, OwnerOption, on_the_bus, operate, print_listing
lazy from tieout.hosts.bus.records import dead_letters


def command(
    owner: OwnerOption = None, limit: LimitOption = 20, as_json: LinesFlag = False, nats: NatsOption = None
) -> None:
    """List the events that an agent gave up on. `tieout replay` tries their runs again."""
    with on_the_bus():
        letters = operate(nats, lambda store: dead_letters(store, owner, limit))
    print_listing(
        letters,
        as_json,
        {"OWNER": lambda one: one.owner, "RUN": lambda one: one.run_id, "ERROR": lambda one: one.error},
        "There are no dead letters.",
    )
