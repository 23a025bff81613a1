"""What a line could be, going by its label, its heading and the look of its numbers."""

from tieout_shared.layout import Line
from tieout_shared.layout.scales import own_scale
from tieout_shared.vocabulary import Sense, is_stock, senses, unit_of, wording_of

GENERIC = frozenset(
    {"total", "opening", "closing", "balance", "net", "new", "churn", "expansion", "contraction", "number", "active"}
    | {"month", "quarter", "year", "period", "actual", "forecast"}
)
"""A label made of these alone leans on its heading: "Closing" under "Customers"."""
SPENDING = frozenset({"cost", "cogs", "payroll", "headcount", "staff", "overhead"})
EARNING = frozenset({"revenue", "income", "profit"})
RELATIVE = frozenset({"rate", "growth", "per", "change"})


def possible_senses(line: Line) -> dict[str, Sense]:
    concepts, unknown = wording_of(line.label)
    if not concepts or len(line.values) < 2:
        return {}
    found = senses("series", line.label)
    if concepts <= GENERIC and not unknown:
        contexts = (*line.remarks[:1], line.heading or line.table.sheet.name)
        found = found | next(filter(None, (senses("series", f"{context} {line.label}") for context in contexts)), {})
    return {name: judged for name, sense in found.items() if (judged := in_context(name, sense, line))}


def in_context(name: str, sense: Sense, line: Line) -> Sense | None:
    if is_ruled_out(name, line):
        return None
    return Sense("hints", sense.rank) if sense.strength == "means" and is_doubtful(name, line) else sense


def is_ruled_out(name: str, line: Line) -> bool:
    concepts, length = wording_of(line.label).concepts, line.table.axis.length
    is_percentage = any(remark.strip(" ()") == "%" for remark in line.remarks)
    is_fraction = 0 < max(map(abs, line.values)) < 1 and not (line.table.stated_scale or own_scale(line))
    # "Monthly revenue" in a table of years is a rate of earning, and so is "Annual revenue" in a table of months.
    is_run_rate = not is_stock(name) and (("month" in concepts and length > 1) or ("year" in concepts and length < 12))
    return is_percentage or is_fraction or is_run_rate or (name == "financing" and is_paid_in_capital(line.vector))


def is_doubtful(name: str, line: Line) -> bool:
    concepts, heading = wording_of(line.label).concepts, wording_of(line.heading).concepts
    largest = max(map(abs, line.values))
    if unit_of("series", name) in ("count", "loss"):
        return name == "headcount" and not concepts & {"headcount", "number"} and is_money(line)
    if name == "revenue" and "revenue" not in concepts and heading & SPENDING and not heading & EARNING:
        return True
    if name == "total_costs" and "total" not in concepts and line.heading and not heading & EARNING:
        return True
    is_relative = bool(heading & RELATIVE) and "total" not in concepts and largest <= 1000
    return largest == 1 or is_relative or ("margin" in concepts and largest <= 100)


def without_ratios(found: dict[Line, dict[str, Sense]]) -> dict[Line, dict[str, Sense]]:
    """In a table of millions a fraction can be an amount, but hardly beside revenue in the hundreds."""
    large = {line.table for line, names in found.items() if "revenue" in names and max(line.values) > 50}
    return {
        line: names for line, names in found.items() if not (line.table in large and 0 < max(map(abs, line.values)) < 1)
    }


def is_paid_in_capital(values: list[float]) -> bool:
    """Money raised so far, which stays level between rounds, as against what is raised in each period."""
    return values[0] >= 0 and values == sorted(values) and sum(map(bool, values)) > len(values) / 2


def is_money(line: Line) -> bool:
    """For "Staff" or "Team", which may be people or what they cost."""
    heading = wording_of(line.heading).concepts
    return max(map(abs, line.values)) > 500 or "cost" in heading or any(value * 4 % 1 for value in line.values)
