"""Arithmetic that holds between a statement's lines in any language."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, product
from typing import NamedTuple

from tieout_shared.layout import Line
from tieout_shared.layout.model import Table
from tieout_shared.vocabulary import Sense, wording_of

Senses = dict[Line, dict[str, Sense]]
Vector = Sequence[float]
NEARBY = 80
MOST_TRIED = 4
DEPARTMENTS = 12
PROFITS = ("ebitda", "operating_income", "pretax_income", "net_income")
DIFFERENCES = [
    ("revenue", "cogs", "gross_profit"),
    *(("gross_profit", "opex", profit) for profit in PROFITS),
    *(("revenue", "total_costs", profit) for profit in PROFITS),
]
"""The first less the second is the third."""
RUNNING_TOTALS = [
    *((name, name) for name in ("revenue", "opex", "total_costs", "net_income")),
    ("opex", "total_costs"),
    ("cash_flow", "net_income"),
]
"""A line with the first name may be the running total of one with the second."""


class Proof(NamedTuple):
    name: str
    line: Line


def as_cost(line: Line) -> Vector:
    return [-value for value in line.vector] if sum(line.vector) < 0 else line.vector


def equal(found: Vector, wanted: Vector) -> bool:
    """In four periods of five, allowing for rounding. Zeros prove nothing."""
    agreeing, differing, most = 0, 0, len(wanted) / 5
    for one, other in zip(found, wanted, strict=True):
        if abs(one - other) <= 0.005 * abs(other) + (abs(other) > 50):
            agreeing += other != 0
        elif (differing := differing + 1) > most:
            return False
    return agreeing >= max(2, 4 * differing)


def minus(one: Vector, other: Vector) -> Vector:
    return [a - b for a, b in zip(one, other, strict=True)]


def plus(*vectors: Vector) -> Vector:
    return [sum(values) for values in zip(*vectors, strict=True)]


class Statement:
    """One table's lines, with what their labels suggest."""

    def __init__(self, table: Table, senses: Senses) -> None:
        self.table, self.senses = table, senses
        self.named: dict[str, list[Line]] = {}
        for line in table.lines:
            for name in senses.get(line, ()):
                self.named.setdefault(name, []).append(line)
        for name, lines in self.named.items():
            lines.sort(key=lambda line: senses[line][name].order)
        self.order = {line: n for n, line in enumerate(table.lines)}

    def stated(self, name: str) -> list[Line]:
        return [line for line in self.named.get(name, ()) if self.says(line, name) and any(line.values)][:MOST_TRIED]

    def suggested(self, name: str) -> list[Line]:
        """A hint is followed only where no label is clear."""
        return self.stated(name) or [line for line in self.named.get(name, ()) if any(line.values)][:MOST_TRIED]

    def says(self, line: Line, name: str) -> bool:
        return name in self.senses.get(line, ()) and self.senses[line][name].strength == "means"

    def equal_to(self, wanted: Vector, near: Line, cost: bool = False) -> Iterator[Line]:
        at = self.order[near]
        for line in self.table.lines[max(at - NEARBY, 0) : at + NEARBY]:
            if equal(as_cost(line) if cost else line.vector, wanted):
                yield line

    def could_be(self, line: Line, name: str) -> bool:
        """Its label allows it: it suggests that name, or says nothing that rules it out."""
        senses = self.senses.get(line, {})
        is_other = any(sense.strength == "means" for sense in senses.values())
        return name in senses or not (
            is_other or wording_of(line.label).concepts & {"other", "rate", "per", "contribution"}
        )

    def proofs(self) -> Iterator[Proof]:
        yield from self.differences()
        yield from self.expenses_beside_cogs()
        yield from self.taxed()
        yield from self.cash_rolls()

    def differences(self) -> Iterator[Proof]:
        for names in DIFFERENCES:
            wholes, costs, results = map(self.suggested, names)
            found = [
                trio for trio in product(wholes, costs, results)
                if len(set(trio)) == 3 and equal(trio[2].vector, minus(trio[0].vector, as_cost(trio[1])))
            ]  # fmt: skip
            for trio in found or self.completed(names, wholes, costs, results):
                # Revenue alone does not make "Variable costs" the cost of sales.
                stated = [name for name, line in zip(names, trio, strict=True) if self.says(line, name)]
                if len(set(trio)) == 3 and stated and stated != ["revenue"]:
                    yield from map(Proof, names, trio, strict=True)

    def completed(
        self, names: tuple[str, str, str], wholes: list[Line], costs: list[Line], results: list[Line]
    ) -> Iterator[tuple[Line, Line, Line]]:
        """Two of the three are suggested, and the arithmetic points at the other."""
        whole, cost, result = names

        def usable(*known: tuple[Line, str]) -> bool:
            return result == "gross_profit" or all(self.says(line, name) for line, name in known)

        for a, c in product(wholes, results):
            if usable((a, whole), (c, result)):
                yield from (
                    (a, b, c) for b in self.equal_to(minus(a.vector, c.vector), c, True) if self.could_be(b, cost)
                )
        for b, c in product(costs, results):
            if usable((b, cost), (c, result)):
                yield from ((a, b, c) for a in self.equal_to(plus(as_cost(b), c.vector), c) if self.could_be(a, whole))
        for a, b in product(wholes, costs) if result == "gross_profit" else ():
            yield from ((a, b, c) for c in self.equal_to(minus(a.vector, as_cost(b)), b) if self.could_be(c, result))

    def expenses_beside_cogs(self) -> Iterator[Proof]:
        """With no gross profit line: "Expenses" are opex if the profit takes off the cost of sales as well."""
        profits = [line for name in PROFITS for line in self.stated(name)]
        for sales, cogs, costs in product(*map(self.stated, ("revenue", "cogs", "total_costs"))):
            left = minus(sales.vector, plus(as_cost(cogs), as_cost(costs)))
            if any(equal(profit.vector, left) for profit in profits):
                yield Proof("opex", costs)

    def taxed(self) -> Iterator[Proof]:
        """What is left of the profit before tax, once the tax line under it is taken off."""
        for before in self.suggested("pretax_income"):
            below = self.table.lines[self.order[before] + 1 :][:6]
            for tax in (line for line in below if "tax" in wording_of(line.label).concepts and any(line.values)):
                left = minus(before.vector, as_cost(tax))
                after = [line for line in below if line.index > tax.index and equal(line.vector, left)]
                yield from (Proof("net_income", line) for line in after if not self.stated("net_income"))
            for line in self.suggested("net_income"):
                if any(self.equal_to(minus(before.vector, line.vector), line, cost=True)):
                    yield Proof("net_income", line)

    def cash_rolls(self) -> Iterator[Proof]:
        """What moves by the cash flow is cash; so is a balance that moves by its profit, unless headed otherwise."""
        flows = [line for name in ("cash_flow", *PROFITS) for line in self.suggested(name)]
        for closing in self.suggested("cash"):
            moves = minus(closing.vector[1:], closing.vector[:-1])
            openings = [line for line in self.suggested("opening_cash") if equal(line.vector[1:], closing.vector[:-1])]
            rolls = any(equal(flow.vector[1:], moves) or equal(flow.vector[:-1], moves) for flow in flows)
            elsewhere = wording_of(closing.heading).concepts & {"other", "equity", "debt", "tax"}
            if (rolls and not elsewhere) or (openings and self.says(closing, "cash")):
                yield from (Proof("cash", closing), *(Proof("opening_cash", line) for line in openings))

    def misnomers(self) -> Iterator[Proof]:
        """ "Revenues" that are sales less costs, "Sales" that is a team, percentages of revenue, and running totals."""
        revenues = self.suggested("revenue")
        for line, sales, costs in product(revenues, revenues, self.suggested("total_costs")):
            if line is not sales and any(costs.values) and equal(line.vector, minus(sales.vector, as_cost(costs))):
                yield Proof("revenue", line)
        yield from (Proof("revenue", line) for line in self.stated("revenue") if self.is_department(line))
        if self.table.axis.length == 12 and revenues and all(set(line.values) == {100} for line in revenues):
            yield from (Proof(name, line) for name, lines in self.named.items() for line in lines)
        for name, flow in RUNNING_TOTALS:
            for line, other in product(self.stated(name), self.stated(flow)):
                if line is not other and equal(line.vector, list(accumulate(other.vector))):
                    yield Proof(name, line)

    def is_department(self, line: Line) -> bool:
        """ "Sales" that is added into a total of costs or of people."""
        if wording_of(line.label).concepts != {"sales"}:
            return False
        at, lines = self.order[line], self.table.lines
        return any(
            equal(lines[end].vector, plus(*(part.vector for part in lines[start:end])))
            for end in range(at + 1, min(at + DEPARTMENTS, len(lines)))
            if any(self.says(lines[end], name) for name in ("payroll", "headcount", "opex", "total_costs"))
            for start in range(max(end - DEPARTMENTS, 0), min(at + 1, end - 1))
        )


def unlabelled_proofs(table: Table) -> Iterator[Proof]:
    """With no word to go by: a − b = c and then c − d = e, in that order, is the top of an income statement."""
    lines = [line for line in table.lines[:NEARBY] if any(line.values)]
    if len(table.axis.periods) < 3:
        return

    def deductions(at: int) -> Iterator[tuple[int, int]]:
        for result in range(at + 2, min(at + 25, len(lines))):
            cost = as_cost(lines[result - 1])
            if min(cost) >= 0 and equal(lines[result].vector, minus(lines[at].vector, cost)):
                yield result - 1, result

    for top in (at for at, line in enumerate(lines) if min(line.values) >= 0):
        for cogs, gross in deductions(top):
            for opex, profit in deductions(gross):
                names = ("revenue", "cogs", "gross_profit", "opex", "operating_income")
                yield from (
                    Proof(name, lines[at]) for name, at in zip(names, (top, cogs, gross, opex, profit), strict=True)
                )
                return
