"""From what a cell shows to the input that it means."""

from tieout_shared.layout.tables import Line
from tieout_shared.vocabulary import unit_of


def factor_for(name: str, line: Line) -> float:
    """Scale applies to money only, and a cost line that is written as negative numbers is turned over."""
    unit = unit_of("series", name)
    sign = -1 if (unit == "cost" or name == "lost_customers") and sum(line.values) < 0 else 1
    return sign * (line.table.scale if unit in ("money", "cost") else 1)
