"""What a filing holds, whatever format it came in."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import NamedTuple

CURRENCY = re.compile(r"[A-Z]{3}")
LARGEST_AMOUNT = 1e30
LONGEST_YEAR_DAYS = 380
SCALES = (1e6, 1e5, 1e3)
RATE_STEP = 0.001


class Fact(NamedTuple):
    value: float
    step: float | None = None
    """What it was rounded to, where the file says."""


class Context(NamedTuple):
    currency: str | None
    """Null for a tax rate."""
    start: date | None
    """Null for a balance."""
    end: date


@dataclass(eq=False)
class Filing:
    """Facts about the whole company. Standard tags go by their bare names, and the company's own by `prefix:Name`."""

    entity: str | None = None
    accession: str | None = None
    form: str | None = None
    facts: defaultdict[Context, dict[str, Fact]] = field(default_factory=lambda: defaultdict(dict))

    def add(self, tag: str, unit: str, start: date | None, end: date, fact: Fact) -> None:
        """Keeps money and tax rates. Prose repeats figures rounded, so the finest of duplicates stays."""
        currency = unit if CURRENCY.fullmatch(unit) else None
        if (currency or "TaxRate" in tag) and abs(fact.value) < LARGEST_AMOUNT:
            facts = self.facts[Context(currency, start, end)]
            if tag not in facts or (fact.step or 0) < (facts[tag].step or 0):
                facts[tag] = fact

    @cached_property
    def currencies(self) -> list[str]:
        """The reporting currency comes first: a translation covers fewer facts."""
        counts = Counter(at.currency for at, facts in self.facts.items() if at.currency for _ in facts)
        return [currency for currency, _ in counts.most_common()]

    @cached_property
    def own_end(self) -> date | None:
        """The end of the period reported on. A few facts, such as later events, are dated after it."""
        counts = Counter(at.end for at, facts in self.facts.items() if at.currency for _ in facts)
        most = max(counts.values(), default=0)
        return max((end for end, count in counts.items() if count >= most / 3), default=None)

    @cached_property
    def statements(self) -> list[Statement]:
        """One for each period of up to a year, and for each balance date that ends no period."""
        money = [at for at in self.facts if at.currency]
        periods = [at for at in money if at.start and (at.end - at.start).days <= LONGEST_YEAR_DAYS]
        ended = {(at.currency, at.end) for at in periods}
        balances = [at for at in money if not at.start and (at.currency, at.end) not in ended]
        return [Statement(self, at) for at in periods + balances]

    @property
    def is_quarterly(self) -> bool:
        return (self.form or "").startswith("10-Q")

    @property
    def title(self) -> str:
        return " ".join(filter(None, (self.form, self.accession))) or "the filing"


@dataclass(eq=False)
class Statement:
    """One filing's flows for a period, with its balances at the end of it."""

    filing: Filing
    at: Context
    worked_out: dict[str, object] = field(default_factory=dict)

    @cached_property
    def amounts(self) -> dict[str, Fact]:
        stated = self.filing.facts.get(self.at._replace(start=None), {}) | self.filing.facts[self.at]
        values = [fact.value for fact in stated.values() if fact.value]
        # Companyfacts gives no precision, so it is taken from the zeros that most amounts end in.
        scale = next((s for s in SCALES if sum(value % s == 0 for value in values) >= 0.8 * len(values) > 0), 1)
        return {
            tag: fact if fact.step else Fact(fact.value, 1 if fact.value % scale else scale)
            for tag, fact in stated.items()
        }

    def get(self, tag: str) -> Fact | None:
        rate = self.filing.facts.get(self.at._replace(currency=None), {}).get(tag)
        return Fact(rate.value, RATE_STEP) if rate else self.amounts.get(tag)

    @property
    def days(self) -> int:
        return (self.at.end - (self.at.start or self.at.end)).days
