"""Reads the line, or the single number, that stands for each input."""

import re
from collections.abc import Iterator
from itertools import chain

from tieout_agents.extractor.company import company_name
from tieout_contracts.inputs import Fact, Inputs, Series
from tieout_shared.layout import Layout, Line
from tieout_shared.layout.hiring import hires_in
from tieout_shared.layout.model import Reading
from tieout_shared.layout.reading import Reader
from tieout_shared.layout.scales import scale_of
from tieout_shared.layout.stamps import two_months
from tieout_shared.periods import PERIODICITIES, Period
from tieout_shared.recognition import Chosen, choose, recognise
from tieout_shared.recognition.facts import stated_facts
from tieout_shared.recognition.totals import is_narrow
from tieout_shared.vocabulary import names
from tieout_shared.vocabulary.units import currency_in
from tieout_shared.workbook import Workbook

MAIN = ("revenue", "mrr", "net_income", "cash")


def read_inputs(workbook: Workbook) -> Inputs:
    reader, recognised = Reader(workbook), recognise(workbook)
    chosen = dict(choose(workbook))
    if "opex" in chosen and (chosen.keys() & {"cogs", "gross_profit"} or chosen["opex"] == chosen.get("total_costs")):
        chosen.pop("total_costs", None)
    series = {name: read_series(name, choice, reader) for name, choice in chosen.items()}
    series |= {name: added_up(name, lines, reader) for name, lines in recognised.sums.items()}
    lines = {name: choice.lines for name, choice in chosen.items()} | recognised.sums
    main = [lines[name][0] for name in MAIN if name in lines] or [parts[0] for parts in lines.values()]
    tables = [line.table for line in main] or reader.layout.tables
    return Inputs(
        periodicity=PERIODICITIES[min(table.axis.length for table in tables)] if tables else None,
        scale=scale_of(main[0], workbook) if main else 1,
        currency=currency_of(main, reader.layout, workbook),
        company_name=company_name(workbook, reader.layout),
        recalculated=workbook.recalculated,
        series={name: series[name] for name in names("series") if name in series},
        facts=read_facts(reader),
        hires=tuple(hires_in(workbook, reader.layout)),
        notes=(
            *workbook.notes,
            *sum_notes(recognised.sums),
            *narrow_notes(lines),
            *gap_notes(lines),
            *heading_notes(main),
        ),
    )


def read_series(name: str, choice: Chosen, reader: Reader) -> Series:
    points = tuple(reader.point(name, line, reading) for line in choice.lines for reading in line.readings)
    end, coarser = choice.lines[-1].readings[-1].period.end, choice.coarser
    later = [reader.point(name, coarser, r) for r in coarser.readings if r.period.start > end] if coarser else []
    return Series(label=choice.lines[0].label, points=points, later=tuple(later))


def added_up(name: str, lines: list[Line], reader: Reader) -> Series:
    periods: dict[Period, list[tuple[Line, Reading]]] = {}
    for line in lines:
        for reading in line.readings:
            periods.setdefault(reading.period, []).append((line, reading))
    points = tuple(reader.sum(name, periods[period]) for period in sorted(periods))
    return Series(label=" + ".join(dict.fromkeys(line.label for line in lines)), points=points)


def sum_notes(sums: dict[str, list[Line]]) -> Iterator[str]:
    for name, lines in sums.items():
        yield f"The model has no total for {name.replace('_', ' ')}, so {len(lines)} of its lines were added up."


def narrow_notes(lines: dict[str, list[Line]]) -> Iterator[str]:
    for name, (line, *others) in lines.items():
        if is_narrow(name, line) and all(other.label == line.label for other in others):
            yield f"“{line.label}” is the only sales and marketing cost found. If there are others, CAC is understated."


def gap_notes(lines: dict[str, list[Line]]) -> Iterator[str]:
    for name, parts in lines.items():
        cells = [
            line.table.cell(line.index, position)
            for line in parts
            for position in line.table.axis.periods
            if type(value := line.row[position]) is not float and value is not None and str(value).strip(" -–—")
        ]
        if cells:
            others = f" and {len(cells) - 1} more" if cells[1:] else ""
            yield f"No number was read for {name.replace('_', ' ')} at {cells[0]}{others}, which hold text or an error."


def heading_notes(main: list[Line]) -> Iterator[str]:
    """A month's heading that is repeated, or run together with the next, leaves figures unread."""
    for table in (line.table for line in main[:1] if line.table.axis.length == 1):
        header, periods = table.grid[table.header], table.axis.periods
        for at, heading in enumerate(header):
            is_repeated = at - 1 in periods and heading == header[at - 1] and at + 1 in periods
            if at not in periods and (is_repeated or (isinstance(heading, str) and two_months(heading))):
                yield f"The heading at {table.cell(table.header, at)} names no month of its own, so it was not read."


def read_facts(reader: Reader) -> dict[str, Fact]:
    return {name: reader.fact(name, entry) for name, entry in stated_facts(reader.layout).items()}


def currency_of(main: list[Line], layout: Layout, workbook: Workbook) -> str | None:
    """The nearest statement counts: a model may quote other currencies elsewhere."""
    sheets = {line.table.sheet for line in main} or set(workbook.sheets.values())
    formats = (style.number_format for line in main if (style := workbook.style(line.readings[-1].cell)))
    statements = (
        chain.from_iterable((line.label, *line.remarks, *line.table.captions) for line in main),
        (text for cell, text in layout.texts.items() if workbook.sheets[cell.sheet] in sheets),
        (mark for sheet in sheets for mark in sheet.currency_marks),
        (re.sub(r'\[\$|["\\]', "", code) for code in formats),
        (text for cell, text in layout.texts.items() if not workbook.sheets[cell.sheet].hidden),
    )
    return next(filter(None, map(currency_in, statements)), None)
