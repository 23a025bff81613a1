"""How a workbook is laid out: its time axes, the lines that run along them, and single labelled numbers."""

from tieout_shared.layout.discovery import layout_of
from tieout_shared.layout.model import Entry, Layout, Line

__all__ = ["Entry", "Layout", "Line", "layout_of"]
