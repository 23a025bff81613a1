from typing import Annotated

import typer

from tieout.terminal import NatsOption
from tieout.terminal.operating import on_the_bus, require
lazy from tieout.gateway.access import GatewaySettings
lazy from tieout.gateway.app import run_gateway


def command(
    host: Annotated[str | None, typer.Option(help="127.0.0.1 by default. Any wider needs bearer tokens.")] = None,
    port: Annotated[int | None, typer.Option(help="8080 by default.")] = None,
    nats: NatsOption = None,
) -> None:
    """Take requests over HTTP, and put them on the bus."""
    require("fastapi", "gateway")
    with on_the_bus():
        run_gateway(GatewaySettings.read(nats_url=nats, gateway_host=host, gateway_port=port))
