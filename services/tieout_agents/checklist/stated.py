"""Sets the founder's value of a metric beside ours."""

from tieout_agents.checklist.model import Model
from tieout_contracts.analyses import Metric
from tieout_shared.display import quantity


def against_stated(model: Model, metric: Metric) -> tuple[str, tuple[str, ...]]:
    """The evidence, and its cells."""
    cells, currency = model.position.cells(f"stated_{metric.name}"), model.position.currency
    stated = f"{metric.title} is not stated"
    if metric.stated is not None:
        stated = f"{cells[0]} states {quantity(metric.stated, metric.unit, currency)}"
    if metric.value is None:
        return f"{stated}, and it cannot be computed. {metric.note}", cells
    rating = "" if metric.rating in ("ungraded", "contextual") else f" ({metric.rating})"
    return (
        f"{stated}; {metric.how} gives {quantity(metric.value, metric.unit, currency)}{rating}.",
        cells + metric.cells,
    )
