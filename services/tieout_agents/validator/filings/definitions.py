"""Works out each usual definition of a figure from a statement's facts. `definitions.toml` explains the formulas."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple, cast

from tieout_agents.validator.filings.facts import RATE_STEP, Statement
from tieout_shared.datafiles import load

DEFINITIONS = load(__package__, "definitions.toml")
FIGURES: dict[str, dict[str, Any]] = DEFINITIONS["figures"]
PARTS: dict[str, list[str]] = DEFINITIONS["parts"]
TERM = re.compile(r"(?P<operator>[-+/!]?)\s*(?P<if_filed>\(?)(?P<name>[\w:]+(?:-\w+)*)\)?(?P<either_way>\??)")


class Reading(NamedTuple):
    """One value that a filing supports, and how it was reached."""

    value: float
    step: float
    tag: str
    terms: tuple[float, ...]
    definition: str = ""
    settles: bool = False

    @property
    def tolerance(self) -> float:
        """Half of the last digit filed. A sum of rounded amounts may be out by a whole one."""
        is_sum = len(self.terms) > 1 and "/" not in self.tag
        return self.step * (1.0001 if is_sum else 0.5001)

    def matches(self, value: float) -> bool:
        return abs(value - self.value) <= self.tolerance


def readings(figure: str, statement: Statement) -> list[Reading]:
    """Every value that the statement supports for the figure, the most usual first."""
    if figure not in statement.worked_out:
        whole = [reading._replace(settles=True) for reading in named(figure, "whole", statement)]
        others = [*named(figure, "also", statement), *(() if whole else named(figure, "otherwise", statement))]
        found = distinct(whole + others)
        for name, share in FIGURES[figure].get("least_share", {}).items():
            found = found[:1] + [r for r in found[1:] if r.definition != name or r.value >= share * found[0].value]
        statement.worked_out[figure] = found
    return cast(list[Reading], statement.worked_out[figure])


def named(figure: str, group: str, statement: Statement) -> Iterator[Reading]:
    for name, formulas in FIGURES[figure].get(group, {}).items():
        for formula in formulas:
            for reading in evaluate(formula, statement):
                yield reading._replace(definition=name + reading.definition)


def distinct(found: list[Reading]) -> list[Reading]:
    first: dict[float, Reading] = {}
    for reading in found:
        first.setdefault(reading.value, reading)
    return list(first.values())


def evaluate(formula: str, statement: Statement) -> list[Reading]:
    return next(filter(None, (combinations(choice, statement) for choice in formula.split("|"))), [])


def combinations(formula: str, statement: Statement) -> list[Reading]:
    sums: list[Reading | None] = [None]
    for term in TERM.finditer(formula):
        sums = [extended for so_far in sums for extended in extensions(so_far, term, statement)]
    return distinct([reading for reading in sums if reading])


def extensions(so_far: Reading | None, term: re.Match[str], statement: Statement) -> Iterator[Reading | None]:
    options = values_of(term["name"], statement)
    if term["operator"] == "!":
        yield from () if options else (so_far,)
        return
    if so_far and term["operator"] == "+":
        # Filers tag one amount under two names, and it counts once.
        options = [option for option in options if not option.value or option.value not in so_far.terms]
    if term["either_way"] or (term["if_filed"] and not options):
        yield so_far
    for option in options:
        if term["either_way"] and term["name"] in PARTS:
            words = f"{'less' if term['operator'] == '-' else 'with'} {term['name'].replace('_', ' ')}"
            option = option._replace(definition=f", {words}")
        if not so_far:
            yield option
        elif term["operator"] != "/" or option.value:
            yield joined(so_far, term["operator"], option)


def values_of(name: str, statement: Statement) -> list[Reading]:
    if name in FIGURES:
        return [reading._replace(definition="", settles=False) for reading in readings(name, statement)]
    if name in PARTS:
        if name not in statement.worked_out:
            statement.worked_out[name] = distinct([r for formula in PARTS[name] for r in evaluate(formula, statement)])
        return cast(list[Reading], statement.worked_out[name])
    fact = statement.get(name)
    return [Reading(fact.value, fact.step or 1, name, (fact.value,))] if fact else []


def joined(left: Reading, operator: str, right: Reading) -> Reading:
    right_tag = f"({right.tag})" if operator != "+" and len(right.terms) > 1 else right.tag
    if operator == "/":
        value, step = left.value / right.value, RATE_STEP
    else:
        value, step = left.value + (right.value if operator == "+" else -right.value), min(left.step, right.step)
    tag = f"{left.tag} {operator} {right_tag}"
    return Reading(value, step, tag, left.terms + right.terms, left.definition + right.definition)
