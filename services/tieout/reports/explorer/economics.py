"""The unit economics tab."""

from collections.abc import Callable
from functools import partial

from tieout.reports.explorer.tabs import Control, Reading, Readout, Tab
from tieout.reports.rendering import tone
from tieout_contracts.position import Position
from tieout_shared.display import money, percent, quantity, words
from tieout_shared.finance.formulas import compute
from tieout_shared.finance.metrics import METRICS, metric

FACTORS = (0.5, 0.75, 1, 1.25, 1.5)
SHOWN = ("ltv", "ltv_cac", "cac_payback", "gross_margin", "burn_multiple", "magic_number")
SCALES = {
    "CAC": ("sales_marketing", "prior_quarter_sales_marketing"),
    "ARPA": ("arpa",),
    "Monthly churn": ("churn",),
    "Gross margin": ("gross_margin",),
    "Monthly burn": ("burn", "period_burn"),
}
"""Each control multiplies these figures."""


def economics_tab(position: Position) -> Tab | None:
    computed, amount = compute(position), partial(money, currency=position.currency)
    names = [name for name in SHOWN if name in computed and metric(name, computed[name], position).value is not None]
    levels: dict[str, tuple[float | None, Callable[[float], str]]] = {
        "CAC": (computed["cac"].value if "cac" in computed else None, amount),
        "ARPA": (position.value("arpa"), amount),
        "Monthly churn": (position.value("churn"), percent),
        "Gross margin": (position.value("gross_margin"), percent),
        "Monthly burn": (position.value("burn"), amount),
    }
    controls = [control_for(label, level, written) for label, (level, written) in levels.items() if level]
    moving = {name: [c for c in controls if set(SCALES[c.label]) & set(computed[name].figures)] for name in names}
    used = [control for control in controls if any(control in own for own in moving.values())]

    def reading(name: str, *values: float) -> Reading:
        figures = {
            figure: position.figures[figure]
            for figure in {*computed[name].figures, "arr", "arpa"} & position.figures.keys()
        }
        for control, value in zip(moving[name], values, strict=True):
            for figure in figures.keys() & SCALES[control.label]:
                figures[figure] = figures[figure].model_copy(
                    update={"value": figures[figure].value * value / control.start}
                )
        moved = position.model_copy(update={"figures": figures})
        result = metric(name, compute(moved).get(name), moved)
        text = "None" if result.value is None else quantity(result.value, result.unit, position.currency)
        return Reading(text, words(result.rating), tone(result.rating))

    note = "Each metric is rated as in the report. A control moves its own figure, and holds the others still."
    figures = [Readout(METRICS[name][0], moving[name], partial(reading, name)) for name in names]
    return Tab("Unit economics", note, used, figures) if used else None


def control_for(label: str, level: float, written: Callable[[float], str]) -> Control:
    if label == "Gross margin":
        return Control(label, sorted({min(level + n / 10, 1) for n in (-2, -1, 1, 2)} | {level}), level, written)
    return Control(label, sorted(level * factor for factor in FACTORS), level, written)
