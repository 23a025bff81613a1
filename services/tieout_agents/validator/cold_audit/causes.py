"""Why a figure is not the filing's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from tieout_agents.validator.cold_audit.numbers import digits_of, is_rounding, written
from tieout_agents.validator.filings.definitions import FIGURES, Reading, named, readings
from tieout_agents.validator.filings.facts import Filing, Statement

FACTORS = (1e3, 1e6, 1e9, 100, 10)
NEARBY_DAYS, YEAR_DAYS = 800, 350
MOST_KINDRED, MOST_SUMMED = 14, 4
DISTINCTIVE_DIGITS = 4
FLOOR = 0.005


@dataclass(frozen=True)
class Mismatch:
    figure: str
    value: float
    statement: Statement
    filed: list[Reading]
    filings: list[Filing]

    @property
    def settled(self) -> bool:
        return any(reading.settles for reading in self.filed)

    def slips(self) -> Iterator[tuple[str, Reading]]:
        """Ways in which a filed value turns into this one."""
        for reading in self.filed:
            if reading.matches(-self.value):
                yield "wrong sign", reading
            for factor in FACTORS if self.value else ():
                for direction, scaled in (("large", self.value / factor), ("small", self.value * factor)):
                    if is_rounding(scaled, reading.value):
                        yield f"wrong scale, {factor:,.0f} times too {direction}", reading
        for reading in self.filed:
            if any(has_swapped_digits(self.value, round(reading.value, places)) for places in (3, 4)):
                yield "swapped digits", reading

    def mix_ups(self) -> Iterator[str]:
        """Known mistakes, and the same figure for another period, currency or filing."""
        here = self.statement
        yield from (f"{r.definition} ({r.tag})" for r in named(self.figure, "mistakes", here) if r.matches(self.value))
        nearby = [s for f in self.filings for s in f.statements if abs((s.at.end - here.at.end).days) <= NEARBY_DAYS]
        for other in sorted(nearby, key=lambda s: (s.filing is not here.filing, s.days < YEAR_DAYS)):
            # With every definition in every filing, some value would match by chance.
            found = readings(self.figure, other)[: None if other.filing is here.filing else 2]
            if self.value and any(reading.matches(self.value) for reading in found):
                yield self.confused_with(other)

    def confused_with(self, other: Statement) -> str:
        here, (currency, start, end) = self.statement.at, other.at
        if other.at == here or (FIGURES[self.figure].get("balance") and (currency, end) == (here.currency, here.end)):
            return f"another version, that of {other.filing.title}"
        if currency != here.currency:
            return f"wrong currency, {currency}"
        years, days = divmod(abs((end - here.end).days) + 10, 365)
        if FIGURES[self.figure].get("balance"):
            return f"wrong {'year' if days <= 20 else 'quarter'}, the balance at {end}"
        is_year = years and days <= 20 and abs(other.days - self.statement.days) <= 10
        return f"wrong {'year' if is_year else 'quarter'}, the figure for {start} to {end}"

    def kindred_sum(self) -> str | None:
        """Tags that may belong to the figure and add up to the value, though in no usual definition."""
        if not (pattern := FIGURES[self.figure].get("kindred")):
            return None
        kindred = {f.value: tag for tag, f in self.statement.amounts.items() if f.value and re.search(pattern, tag)}
        if ":" in kindred.get(self.value, ""):
            return kindred[self.value]
        if self.settled and not (
            FIGURES[self.figure].get("in_parts") and self.value >= min(r.value for r in self.filed)
        ):
            return None
        amounts = sorted((amount for amount in kindred if abs(amount) <= abs(self.value)), key=abs)[-MOST_KINDRED:]
        groups = (group for size in range(MOST_SUMMED) for group in combinations(amounts[::-1], size + 1))
        return next((" + ".join(map(kindred.__getitem__, group)) for group in groups if sum(group) == self.value), None)

    def other_faults(self) -> Iterator[str]:
        amounts = self.statement.amounts
        for tag, fact in amounts.items():
            # Where the file does not settle the figure, only a distinctive value under a standard tag shows a fault.
            telling = self.settled or (":" not in tag and len(digits_of(self.value)) >= DISTINCTIVE_DIGITS)
            if self.value and fact.value == self.value and telling:
                yield f"wrong tag, {tag}"
        if self.settled and any(float(f"{r.value:.2g}") == self.value for r in self.filed):
            yield "rounded to fewer than three digits"
        largest = max(abs(fact.value) for fact in amounts.values())
        if abs(self.value) > 2 * largest:
            yield f"wrong scale, since no amount filed passes {written(largest)}"
        floor = FIGURES[self.figure].get("floor", FLOOR)
        if not self.settled and self.filed and all(abs(self.value) < floor * abs(r.value) for r in self.filed):
            yield "wrong scale or tag, since it is far below what is filed"


def has_swapped_digits(value: float, filed: float) -> bool:
    ours, theirs = (f"{number:.4f}".replace(".", "").zfill(40) for number in (abs(value), abs(filed)))
    places = [place for place, (a, b) in enumerate(zip(ours, theirs, strict=True)) if a != b]
    return len(places) == 2 and places[1] - places[0] == 1 and sorted(ours) == sorted(theirs) and value * filed > 0
