"""explore.html. Every answer is computed here, and the page's controls only pick among them."""

from tieout.reports.explorer.cash import raise_tab, runway_tab, stress_tab
from tieout.reports.explorer.economics import economics_tab
from tieout.reports.explorer.tabs import Tab
from tieout_contracts.position import Position


def tabs_for(position: Position) -> list[Tab]:
    """A tab is left out when the model lacks what it needs."""
    return [tab for build in (runway_tab, raise_tab, economics_tab, stress_tab) if (tab := build(position))]
