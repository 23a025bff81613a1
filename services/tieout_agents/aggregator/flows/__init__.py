"""A module named after each audit whose results must be joined. Each defines `JOINS`, shaped like an `AGENT`."""

import importlib
import pkgutil

from tieout_shared.agent import Agent


def joins(kind: str | None) -> Agent:
    """Those of one kind of audit, or of all."""
    names = (module.name for module in pkgutil.iter_modules(__path__) if kind in (None, module.name))
    modules = (importlib.import_module(f"{__name__}.{name}") for name in names)
    return {message: handle for module in modules for message, handle in module.JOINS.items()}
