"""Lines whose labels are narrower or wider than an input's name, where the model leaves no other reading."""

from collections.abc import Collection, Iterator
from itertools import product

from tieout_shared.layout import Line
from tieout_shared.recognition.identities import MOST_TRIED, Proof, Statement
from tieout_shared.recognition.totals import is_total, shared_figures, summands, total_among
from tieout_shared.vocabulary import normalised, wording_of

SOLE_PART_IS_WHOLE = ("revenue", "mrr", "arr", "net_income", "gross_profit")
SOLE_TOTAL_IS_WHOLE = (*SOLE_PART_IS_WHOLE, "cogs", "opex")


def implied(statements: list[Statement], known: Collection[Proof], proved: Collection[Proof]) -> Iterator[Proof]:
    found: dict[str, list[Line]] = {}
    for name, line in known:
        found.setdefault(name, []).append(line)
    with_opex = {line.table for name, line in known if name == "opex"}
    for statement in statements:
        for name in (name for name in statement.named if name != "total_costs"):
            if whole := whole_among_parts(name, statement, name in found):
                yield Proof(name, whole)
            elif name in SOLE_TOTAL_IS_WHOLE and not statement.stated(name):
                yield from (Proof(name, line) for line in restatements(name, statement, found.get(name, [])))
        if statement.table in with_opex:
            continue
        gross = [line.index for line in statement.stated("gross_profit")]
        for line in statement.stated("total_costs"):
            below_gross = gross and line.index > gross[0] and Proof("total_costs", line) not in proved
            if "cogs" in wording_of(line.label).concepts:
                continue
            if below_gross or found.keys().isdisjoint(("cogs", "gross_profit")):
                yield Proof("opex", line)


def whole_among_parts(name: str, statement: Statement, found_elsewhere: bool) -> Line | None:
    """ "Subscription revenue" is all of revenue if it sums the others, or if there is no other."""
    parts = [line for line in statement.named[name] if statement.senses[line][name].strength == "parts"]
    if (total := total_among(parts)) or found_elsewhere:
        return total
    if len(totals := list(filter(is_total, parts))) == 1 and name in SOLE_TOTAL_IS_WHOLE:
        return totals[0]
    is_sole = len(parts) == 1 and name in SOLE_PART_IS_WHOLE and not summands(name, statement)
    return parts[0] if is_sole and names_a_kind_of(name, parts[0]) else None


def restatements(name: str, statement: Statement, wholes: list[Line]) -> Iterator[Line]:
    """ "Platform revenue" is all of revenue if it gives the figures that another table calls revenue."""
    for line, whole in product(statement.suggested(name), wholes[:MOST_TRIED]):
        fine, coarse = sorted((line, whole), key=lambda one: one.table.axis.length)
        spanned = len(fine.values) * fine.table.axis.length // coarse.table.axis.length
        is_elsewhere = whole.table is not statement.table
        if is_elsewhere and shared_figures(name, fine, coarse) >= max(2, 0.8 * min(spanned, len(coarse.values))):
            yield line


def names_a_kind_of(name: str, line: Line) -> bool:
    """ "Ticket sales" are a kind of revenue. "Sales director" and "Disposal loss" only share a word with an input."""
    concepts = wording_of(line.label).concepts
    if name == "net_income":
        is_named = bool(concepts & {"net", "aftertax"})
    else:
        is_named = name != "revenue" or "revenue" in concepts or normalised(line.label).endswith(("sales", "income"))
    return is_named and any(line.values)


def miscast(known: Collection[Proof], proved: Collection[Proof]) -> Iterator[Proof]:
    """Beside a cost of sales, a line is either opex or all costs, whichever its label says. Arithmetic decides."""
    with_cogs = {line.table for name, line in known if name == "cogs" and any(line.values)}
    for name, line in known:
        if name == "opex" and line.table in with_cogs:
            opex, everything = Proof("opex", line), Proof("total_costs", line)
            yield opex if everything in proved and opex not in proved else everything
