"""Tieout audits financial work, and passes no number that it cannot trace to a source."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tieout.client import AsyncClient, Client

__all__ = ["AsyncClient", "Client"]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that the command line starts quickly.
    if name not in __all__:
        raise AttributeError(name)
    from tieout import client

    return getattr(client, name)
