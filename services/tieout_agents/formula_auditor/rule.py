"""A rule is a function that yields flags. Its docstring is its entry in the rule reference."""

import inspect
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from tieout_contracts.findings import Category, Severity
from tieout_shared.workbook import Cell
from tieout_shared.workbook.engine import Content


@dataclass(frozen=True)
class Flag:
    cells: Sequence[Cell]
    message: str
    fix: str
    severity: Severity = "warning"
    repair: Mapping[Cell, Content] = field(default_factory=dict)
    """What the cells should hold, where that is evident."""
    cause: Hashable = None
    """A rule's flags with one cause make one finding."""


@dataclass(frozen=True)
class Rule[**P]:
    code: str
    category: Category
    check: Callable[P, Iterable[Flag]]

    @property
    def explanation(self) -> str:
        return inspect.getdoc(self.check) or ""


def rule[**P](code: str, category: Category) -> Callable[[Callable[P, Iterable[Flag]]], Rule[P]]:
    return lambda check: Rule(code, category, check)


def amount(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"


def near(place: object, cell: Cell) -> str:
    """An address as it is written on the cell's own sheet."""
    return str(place).removeprefix(f"{cell.sheet}!")
