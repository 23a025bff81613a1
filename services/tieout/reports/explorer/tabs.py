"""What a tab of the explorer is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from tieout.reports.charts import CashAxes
from tieout_shared.display import percent


@dataclass(frozen=True)
class Control:
    label: str
    values: Sequence[float]
    start: float
    written: Callable[[float], str]

    @property
    def options(self) -> list[str]:
        return [self.written(value) for value in self.values]


class Reading(NamedTuple):
    text: str
    note: str = ""
    tone: str = ""


@dataclass(frozen=True)
class Readout:
    """A figure or a curve, at every setting of the controls that it depends on."""

    label: str
    controls: Sequence[Control]
    at: Callable[..., Reading | str]

    @property
    def start(self) -> Reading | str:
        return self.at(*(control.start for control in self.controls))

    @property
    def answers(self) -> list[Reading | str]:
        """The last control varies fastest."""
        return [self.at(*setting) for setting in product(*(control.values for control in self.controls))]


@dataclass(frozen=True)
class Tab:
    title: str
    note: str
    controls: Sequence[Control]
    figures: Sequence[Readout]
    axes: CashAxes | None = None
    curves: Sequence[tuple[str, Readout]] = ()
    """Each with the name of its line's style."""
    ladder: Sequence[Readout] = ()
    """Smaller figures, under the chart."""

    @property
    def data(self) -> dict[str, object]:
        readouts = (*self.figures, *(curve for _, curve in self.curves), *self.ladder)
        return {
            "options": [control.options for control in self.controls],
            "readouts": [
                {"controls": list(map(self.controls.index, r.controls)), "answers": r.answers} for r in readouts
            ],
        }


def change(share: float) -> str:
    return f"{'+' if share > 0 else '−'}{percent(abs(share))}" if share else "no change"
