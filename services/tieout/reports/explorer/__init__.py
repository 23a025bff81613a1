"""explore.html. Every answer is computed here, and the page's controls only pick among them."""

from collections.abc import Sequence

from tieout.reports.explorer.cash import raise_tab, runway_tab, stress_tab
from tieout.reports.explorer.economics import economics_tab
from tieout.reports.explorer.tabs import Tab
from tieout_contracts.analyses import Scenario
from tieout_contracts.position import Position
from tieout_shared.finance.runway import planning_case


def tabs_for(position: Position, scenarios: Sequence[Scenario]) -> list[Tab]:
    """A tab is left out when the model lacks what it needs."""
    # Runway and Raise start from the scenario that gave the report's own runway.
    on_plan = bool(scenarios) and planning_case(scenarios).name == "plan"
    planning = position.model_copy(update={"basis": "plan"}) if on_plan else position
    tabs = (runway_tab(planning), raise_tab(planning), economics_tab(position), stress_tab(position))
    return [tab for tab in tabs if tab]
