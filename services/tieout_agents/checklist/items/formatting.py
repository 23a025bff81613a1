"""STRUCT_09: how the workbook looks. It reads thousands of cells, so it works a row at a time."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from operator import attrgetter

from tieout_agents.checklist.check import Verdict, ask, graded, item, through_formulas
from tieout_agents.checklist.model import Model
from tieout_shared.display import percent
from tieout_shared.workbook import Cell, Sheet, Workbook
from tieout_shared.workbook.model import Style


@item("STRUCT_09", "Formatting", "Give every number a format, keep costs to one sign, and colour the inputs.")
def formatting(model: Model) -> Verdict:
    """Pass: 90% of numbers have a format, costs have one sign, and inputs look unlike formulas.

    Warn: Two of those.
    """
    every, computed = Counter[Style](), list[Style]()
    for sheet, row, styles in styled_numbers(model.workbook):
        every.update(styles.values())
        for run in sheet.copies.get(row, ()):
            computed += filter(None, map(styles.get, range(run.first, run.last + 1)))
    if not every:
        return ask("The file holds no formats that we can read. Is the working model formatted?")
    share = 1 - sum(count for style, count in every.items() if style.number_format == "General") / every.total()
    mixed, distinct = opposite_costs(model), inputs_stand_out(model, computed)
    clauses = [
        f"{percent(share)} of {every.total():,} sampled numbers have a format",
        "costs are positive at {} and negative at {}".format(*mixed) if mixed else "costs have one sign",
    ]
    if computed:
        clauses.append(f"inputs {'have' if distinct else 'lack'} a font or fill of their own")
    met = (share >= 0.9) + (not mixed) + distinct
    cells = [*mixed, *(islice(unformatted(model.workbook), 3) if share < 0.9 else ())]
    return through_formulas(model, graded(met == 3, met == 2, f"{'; '.join(clauses)}.", cells))


def styled_numbers(workbook: Workbook) -> Iterator[tuple[Sheet, int, dict[int, Style]]]:
    """For each of a sheet's top rows, the styles of its numbers by column."""
    for sheet in workbook.sheets.values():
        for row, values in enumerate(sheet.rows, 1):
            if styles := sheet.appearance.styles.get(row):
                yield sheet, row, {n: styles[n] for n, v in enumerate(values, 1) if type(v) is float and n in styles}


def unformatted(workbook: Workbook) -> Iterator[Cell]:
    for sheet, row, styles in styled_numbers(workbook):
        yield from (Cell(sheet.name, row, at) for at, style in styles.items() if style.number_format == "General")


def opposite_costs(model: Model) -> list[Cell]:
    """A positive and a negative cost, if each sign occurs three times: fewer are refunds."""
    by_sign: dict[bool, list[Cell]] = {True: [], False: []}
    for cell in (cell for series in ("cogs", "opex", "payroll") for cell in model.cells(series)):
        if type(value := model.workbook.value(cell)) is float and value:
            by_sign[value > 0].append(cell)
    return [cells[0] for cells in by_sign.values()] if min(map(len, by_sign.values())) >= 3 else []


def inputs_stand_out(model: Model, computed: list[Style]) -> bool:
    """Most inputs have a look that hardly any formula has."""
    looks = Counter(map(attrgetter("look"), computed))
    typed = [style.look for style in map(model.workbook.style, model.typed_numbers) if style]
    return bool(computed) and sum(looks[look] <= 0.05 * len(computed) for look in typed) > len(typed) / 2
