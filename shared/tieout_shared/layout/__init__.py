"""How a workbook is laid out: its time axes, the lines that run along them, and single labelled numbers."""

from tieout_shared.layout.tables import Entry, Layout, Line, layout_of

__all__ = ["Entry", "Layout", "Line", "layout_of"]
