"""What a line could be, going by its label, its heading and the look of its numbers."""

from tieout_shared.layout import Line
from tieout_shared.vocabulary import Sense, is_stock, senses, unit_of, wording_of

GENERIC = frozenset(
    {"total", "opening", "closing", "balance", "net", "new", "churn", "expansion", "contraction", "number", "active"}
    | {"month", "quarter", "year", "period", "actual", "forecast"}
)
"""A label made of these alone leans on its heading: "Closing" under "Customers"."""
SPENDING = frozenset({"cost", "cogs", "payroll", "headcount", "staff", "overhead"})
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
    concepts, heading = wording_of(line.label).concepts, wording_of(line.heading).concepts
    largest = max(map(abs, line.values))
    is_count = unit_of("series", name) in ("count", "loss")
    if any(remark.strip(" ()") == "%" for remark in line.remarks) or (0 < largest < 1 and not line.table.stated_scale):
        return None
    # "Monthly revenue" in a table of years is a rate of earning, and so is "Annual revenue" in a table of months.
    length = line.table.axis.length
    if not is_stock(name) and (("month" in concepts and length > 1) or ("year" in concepts and length < 12)):
        return None
    if name == "financing" and is_paid_in_capital(line.vector):
        return None
    doubtful = (
        (
            name == "total_costs"
            and "total" not in concepts
            and line.heading
            and not heading & {"revenue", "profit", "income"}
        )
        or (0 < largest <= 1 and not is_count)
        or ("margin" in concepts and largest <= 100)
        or (
            name == "revenue"
            and "revenue" not in concepts
            and heading & SPENDING
            and not heading & {"revenue", "income"}
        )
        or (heading & RELATIVE and "total" not in concepts and largest <= 1000 and not is_count)
        or (
            is_count
            and name == "headcount"
            and "headcount" not in concepts
            and "number" not in concepts
            and is_money(line)
        )
    )
    return Sense("hints", sense.rank) if doubtful and sense.strength == "means" else sense


def is_paid_in_capital(values: list[float]) -> bool:
    """Money raised so far, which stays level between rounds, as against what is raised in each period."""
    return values == sorted(values) and sum(map(bool, values)) > len(values) / 2


def is_money(line: Line) -> bool:
    """For "Staff" or "Team", which may be people or what they cost."""
    heading = wording_of(line.heading).concepts
    return max(map(abs, line.values)) > 500 or "cost" in heading or any(value * 4 % 1 for value in line.values)
