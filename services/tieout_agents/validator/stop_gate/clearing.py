"""How a stop is cleared: by a correction, or by an override where the number was read rightly."""

from collections.abc import Sequence

from tieout_contracts.corrections import Override
from tieout_contracts.gate import Issue
from tieout_contracts.inputs import Inputs
from tieout_contracts.position import Figure, Position
from tieout_shared.display import percent

LAPSES_BEYOND = 0.20


def weighed(issue: Issue, position: Position, overrides: Sequence[Override]) -> Issue:
    """A doubt about a figure may be overridden. A misreading never comes here, and an impossible value may not."""
    if issue.severity != "critical":
        return issue
    # Where the founder and the model disagree, it is the founder's figure that is used.
    value = position.value(issue.field.removeprefix("model_"))
    given = [override for override in overrides if (override.code, override.field) == (issue.code, issue.field)]
    issue = issue.model_copy(update={"value": value, "overridable": True})
    if any(holds(override, value) for override in given):
        return issue.model_copy(update={"severity": "warning", "overridden": True})
    lapsed = f" Its override has lapsed: it was given for a figure over {percent(LAPSES_BEYOND)} from this one."
    return issue.model_copy(update={"message": issue.message + lapsed}) if given else issue


def holds(override: Override, value: float | None) -> bool:
    if value is None or override.value is None:
        return value == override.value
    return abs(value - override.value) <= LAPSES_BEYOND * abs(override.value)


def with_way_out(issue: Issue) -> Issue:
    if not issue.stops:
        return issue
    if issue.choices:
        action = "choose between them"
    elif issue.overridable:
        action = f"{'state the scale' if 'SCALE' in issue.code else 'correct the figure'}, or override with a reason"
    elif issue.severity == "error":
        action = "choose other cells, or state the value yourself"
    else:
        action = "confirm the cells, choose others, or leave them out"
    return issue.model_copy(update={"remedy": f"{issue.remedy} In review.html you can {action}."})


def credited(position: Position, inputs: Inputs) -> Position:
    """Marks the figures that rest on a value that the founder typed in place of a cell's."""
    points = (point for series in inputs.series.values() for point in series.points if point.stated)
    stated = {cell for point in points for cell in point.cells}
    stated |= {fact.cell for fact in inputs.facts.values() if fact.stated}

    def credit(figure: Figure) -> Figure:
        if stated.isdisjoint(figure.cells):
            return figure
        origin = "founder" if stated.issuperset(figure.cells) else figure.origin
        return figure.model_copy(update={"origin": origin, "how": f"{figure.how}, as corrected by the founder"})

    return position.model_copy(update={"figures": {name: credit(figure) for name, figure in position.figures.items()}})
