"""One module for each audit whose results must be joined. Each defines `JOINS`, shaped like an `AGENT`."""

import importlib
import pkgutil

from tieout_shared.agent import Agent


def joins() -> Agent:
    modules = (importlib.import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__))
    return {message: handle for module in modules for message, handle in module.JOINS.items()}
