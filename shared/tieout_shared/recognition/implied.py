"""Lines whose labels are narrower or wider than an input's name, where the model leaves no other reading."""

from collections.abc import Collection, Iterator

from tieout_shared.layout import Line
from tieout_shared.recognition.identities import Proof, Statement
from tieout_shared.recognition.totals import is_total, summands, total_among
from tieout_shared.vocabulary import normalised, wording_of

SOLE_PART_IS_WHOLE = ("revenue", "mrr", "arr", "net_income", "gross_profit")
SOLE_TOTAL_IS_WHOLE = (*SOLE_PART_IS_WHOLE, "cogs", "opex")


def implied(statements: list[Statement], known: Collection[Proof], proved: Collection[Proof]) -> Iterator[Proof]:
    found = {name for name, _ in known}
    with_opex = {line.table for name, line in known if name == "opex"}
    for statement in statements:
        for name in (name for name in statement.named if name != "total_costs"):
            if whole := whole_among_parts(name, statement, name in found):
                yield Proof(name, whole)
        if statement.table in with_opex:
            continue
        gross = [line.index for line in statement.stated("gross_profit")]
        for line in statement.stated("total_costs"):
            below_gross = gross and line.index > gross[0] and Proof("total_costs", line) not in proved
            if "cogs" in wording_of(line.label).concepts:
                continue
            if below_gross or found.isdisjoint(("cogs", "gross_profit")):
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
