"""What a line could be, going by its label, its heading and the look of its numbers."""

from collections.abc import Iterator

from tieout_shared.layout import Line
from tieout_shared.layout.scales import own_scale
from tieout_shared.recognition.identities import Senses
from tieout_shared.vocabulary import Sense, is_stock, senses, unit_of, wording_of

GENERIC = frozenset(
    {"total", "opening", "closing", "balance", "net", "new", "churn", "expansion", "contraction", "number", "active"}
    | {"month", "quarter", "year", "period", "actual", "forecast", "base"}
)
"""A label made of these alone leans on its heading: "Closing" under "Customers"."""
SPENDING = frozenset({"cost", "cogs", "payroll", "headcount", "staff", "overhead"})
EARNING = frozenset({"revenue", "income", "profit"})
CASH_SECTIONS = frozenset({"cash", "flow", "inflow", "outflow", "financing", "investment", "operating", "cost", "net"})
RELATIVE = frozenset({"rate", "growth", "per", "change"})


def senses_of(lines: list[Line]) -> Senses:
    found = {line: names for line in lines if (names := possible_senses(line))}
    earning = [line for line, names in found.items() if names.keys() & {"revenue", "mrr"}]
    tables = {line.table for line in earning}
    large = {line.table for line in earning if max(line.values) > 50}
    shows_revenue = any(not table.sheet.hidden for table in tables)

    def is_aside(line: Line) -> bool:
        # Hidden sheets hold leftovers, a fraction beside large revenue is a ratio, and a lone "Cost" is of one thing.
        is_lone_cost = wording_of(line.label).concepts - {"month", "year"} == {"cost"}
        return (
            (line.table.sheet.hidden and shows_revenue)
            or (line.table in large and "churn_rate" not in found[line] and 0 < max(map(abs, line.values)) < 1)
            or (is_lone_cost and line.table not in tables)
        )

    return {line: names for line, names in found.items() if not is_aside(line)}


def possible_senses(line: Line) -> dict[str, Sense]:
    concepts, unknown = wording_of(line.label)
    if not concepts or len(line.values) < 2:
        return {}
    found = senses("series", line.label)
    if concepts <= GENERIC and not unknown:
        in_full = (senses("series", f"{context} {line.label}") for context in contexts(line))
        found = found | next(filter(None, in_full), {})
    return {name: judged for name, sense in found.items() if (judged := in_context(name, sense, line))}


def contexts(line: Line) -> Iterator[str]:
    """What a bare label may be about, nearest first. A heading with a subject of its own ends the search."""
    yield from (*line.remarks[:1], line.heading)
    concepts, unknown = wording_of(line.heading)
    is_balance = bool(wording_of(line.label).concepts & {"opening", "closing", "balance"})
    is_corner = line.heading in line.table.captions[:2]
    if not line.heading or is_corner or (is_balance and not unknown and concepts <= CASH_SECTIONS):
        yield from (*line.table.captions[:3], line.table.sheet.name)


def in_context(name: str, sense: Sense, line: Line) -> Sense | None:
    if is_ruled_out(name, line):
        return None
    return Sense("hints", sense.rank) if sense.strength == "means" and is_doubtful(name, line) else sense


def is_ruled_out(name: str, line: Line) -> bool:
    concepts, length = wording_of(line.label).concepts, line.table.axis.length
    if unit_of("series", name) == "rate":
        return not 0 <= min(line.values) <= max(line.values) < 1 or not any(line.values)
    is_percentage = any(remark.strip(" ()") == "%" for remark in line.remarks)
    is_fraction = 0 < max(map(abs, line.values)) < 1 and not (line.table.stated_scale or own_scale(line))
    # "Monthly revenue" in a table of years is a rate of earning, and so is "Annual revenue" in a table of months.
    is_run_rate = not is_stock(name) and (("month" in concepts and length > 1) or ("year" in concepts and length < 12))
    return is_percentage or is_fraction or is_run_rate or (name == "financing" and is_paid_in_capital(line.vector))


def is_doubtful(name: str, line: Line) -> bool:
    concepts, heading = wording_of(line.label).concepts, wording_of(line.heading).concepts
    largest = max(map(abs, line.values))
    # A bare "Cash" under "Revenue" is a way of being paid, and "Customers" under "Receipts" is what they pay.
    if concepts == {"cash"} and heading & {"revenue", "sales", "change"} and "cash" not in heading:
        return True
    if concepts == {"customer"} and heading & {"inflow", "outflow"}:
        return True
    if unit_of("series", name) in ("count", "loss", "rate"):
        return name == "headcount" and "number" not in concepts and is_money(line)
    if name == "revenue" and "revenue" not in concepts and heading & SPENDING and not heading & EARNING:
        return True
    is_relative = bool(heading & RELATIVE) and "total" not in concepts and largest <= 1000
    return largest == 1 or is_relative or ("margin" in concepts and largest <= 100)


def is_paid_in_capital(values: list[float]) -> bool:
    """Money raised so far, which stays level between rounds, as against what is raised in each period."""
    return values[0] >= 0 and values == sorted(values) and sum(map(bool, values)) > len(values) / 2


def is_money(line: Line) -> bool:
    """ "Staff" may be people or what they cost, and now and then so may "Headcount"."""
    largest, under_costs = max(map(abs, line.values)), "cost" in wording_of(line.heading).concepts
    if "headcount" in wording_of(line.label).concepts:
        return largest > (500 if under_costs else 5000) and not line.table.stated_scale
    return largest > 500 or under_costs or any(value * 4 % 1 for value in line.values)
