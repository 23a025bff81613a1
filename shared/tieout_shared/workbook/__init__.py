"""A spreadsheet's values, formulas and formats, whatever its file format."""

import importlib
from typing import TYPE_CHECKING

from tieout_shared.workbook.model import Cell, Error, Sheet, Value, Workbook

if TYPE_CHECKING:
    from tieout_shared.workbook.reading import open_workbook, read_workbook
else:

    def __getattr__(name: str) -> object:
        """The readers load on first use, so that an isolated child, which needs none of them, starts quickly."""
        if name not in __all__:
            raise AttributeError(name)
        return getattr(importlib.import_module(f"{__name__}.reading"), name)


__all__ = ["Cell", "Error", "Sheet", "Value", "Workbook", "open_workbook", "read_workbook"]
