"""Tells a total from its parts, and finds the parts of a total that a model leaves out."""

from itertools import accumulate

from tieout_shared.layout import Line
from tieout_shared.recognition.identities import Statement, equal, plus
from tieout_shared.vocabulary import is_stock, meanings, unit_of, wording_of

MOST_PARTS = 60
BY_DEPARTMENT = ("payroll", "headcount")
NOT_A_PART = frozenset(
    {
        "rate",
        "per",
        "growth",
        "average",
        "price",
        "cumulative",
        "number",
        "profit",
        "margin",
        "arpa",
        "customer",
        "user",
        "total",
    }
)


def is_total(line: Line) -> bool:
    return "total" in wording_of(line.label).concepts


def total_among(lines: list[Line]) -> Line | None:
    """The line that equals the sum of all the others."""
    if not 2 < len(lines) <= MOST_PARTS:
        return None
    half = [value / 2 for value in plus(*(line.vector for line in lines))]
    return next((line for line in lines if equal(line.vector, half)), None)


def shared_figures(name: str, fine: Line, coarse: Line) -> int:
    """How many of the coarser line's figures the finer one gives for a period as long, wherever its years begin."""
    count = coarse.table.axis.length // fine.table.axis.length
    running = [0, *accumulate(fine.vector)]
    given = fine.values if is_stock(name) else [b - a for a, b in zip(running, running[count:], strict=False)]
    sizes = {f"{abs(value):.3e}" for value in given if value}
    return sum(any(f"{abs(value) * unit:.3e}" in sizes for unit in (1, 1e3, 1e6)) for value in set(coarse.values))


def is_added_into(part: Line, whole: Line) -> bool:
    cell = whole.readings[len(whole.readings) // 2].cell
    shape = whole.table.sheet.shape(cell.row, cell.column)
    if not shape or part.table.axis.length != whole.table.axis.length or part.values == whole.values:
        return False
    if abs(sum(part.values)) >= abs(sum(whole.values)) or any(sign in shape.parts for sign in "-*/"):
        return False
    areas = [reference.area(cell.sheet, cell.row, cell.column) for reference in shape.references]
    is_sum = len(areas) > 1 or any(reference.end for reference in shape.references)
    return is_sum and any(
        area.sheet == at.sheet and area.top <= at.row <= area.bottom and area.left <= at.column <= area.right
        for area in areas
        for at in part.cells
    )


def summands(name: str, statement: Statement) -> list[Line]:
    """The lines that add up to an input which their table gives no total for."""
    strengths = {line: statement.senses[line][name].strength for line in statement.named.get(name, ())}
    wholes = [line for line, strength in strengths.items() if strength == "means" and not is_narrow(name, line)]
    if wholes:
        # "Headcount" or "Salaries", once under each department.
        repeated = len({line.label for line in wholes}) == 1 and len({tuple(line.vector) for line in wholes}) > 1
        lines = wholes if repeated and name in BY_DEPARTMENT and not is_total(wholes[0]) else []
    else:
        parts = [line for line, strength in strengths.items() if strength != "hints"]
        totals = list(filter(is_total, parts))
        lines = headed(name, statement) or (totals if len(totals) > 1 else parts)
    if not 1 < len(lines) <= MOST_PARTS or total_among(lines) or not (wholes or are_distinct(lines)):
        return []
    return sorted(lines, key=lambda line: line.index)


def are_distinct(lines: list[Line]) -> bool:
    """A line that is shown twice must not be added twice."""
    filled = [tuple(line.vector) for line in lines if any(line.vector)]
    return len(set(filled)) == len(filled) and len({line.label for line in lines}) == len(lines)


def is_narrow(name: str, line: Line) -> bool:
    """ "Marketing" stands for all of sales and marketing only where nothing is spent on selling."""
    return name == "sales_marketing" and not wording_of(line.label).concepts & {"sales", "acquisition"}


def headed(name: str, statement: Statement) -> list[Line]:
    """The lines under a heading that names the input, if they are one block of amounts and not its drivers."""
    lines = [line for line in statement.table.lines if name in meanings("series", line.heading)]
    if not lines or unit_of("series", name) == "count" or lines[-1].index - lines[0].index >= len(lines):
        return []
    following = statement.table.lines[statement.order[lines[-1]] + 1 :][:1]
    # Under a heading of its own, the next line may be a subsection that belongs here too.
    is_closed = not following or following[0].index > lines[-1].index + 2 or meanings("series", following[0].heading)
    return lines if is_closed and not any(wording_of(line.label).concepts & NOT_A_PART for line in lines) else []
