import typer

from tieout.terminal import NatsOption
from tieout.terminal.operating import LimitOption, LinesFlag, OwnerOption, on_the_bus, operate
from tieout.terminal.tables import print_rows
lazy from tieout.hosts.bus.records import dead_letters


def command(
    owner: OwnerOption = None, limit: LimitOption = 20, as_json: LinesFlag = False, nats: NatsOption = None
) -> None:
    """List the events that an agent gave up on. `tieout replay` tries their runs again."""
    with on_the_bus():
        letters = operate(nats, lambda store: dead_letters(store, owner, limit))
    if as_json:
        typer.echo("".join(f"{letter.model_dump_json()}\n" for letter in letters), nl=False)
    else:
        print_rows([("OWNER", "RUN", "ERROR"), *((letter.owner, letter.run_id, letter.error) for letter in letters)])
