"""Chooses the line, or the single number, that stands for each input."""

from collections import Counter

from tieout_contracts.inputs import Fact, Inputs
from tieout_shared.layout import Layout, Line, layout_of
from tieout_shared.layout.reading import series_of
from tieout_shared.layout.units import currency_in
from tieout_shared.periods import PERIODICITIES
from tieout_shared.vocabulary import meanings
from tieout_shared.workbook import Workbook


def read_inputs(workbook: Workbook) -> Inputs:
    layout = layout_of(workbook)
    lines = chosen_lines(layout)
    main = min(lines.values(), key=lambda line: line.table.axis.length, default=None)
    facts: dict[str, Fact] = {}
    for entry in layout.entries:
        for name in meanings("facts", entry.label):
            facts.setdefault(name, Fact(label=entry.label, value=entry.value, cell=str(entry.cell)))
    return Inputs(
        periodicity=PERIODICITIES[main.table.axis.length] if main else None,
        scale=main.table.scale if main else 1,
        currency=currency_in(layout.texts.values()),
        recalculated=workbook.recalculated,
        series={name: series_of(name, [line]) for name, line in lines.items()},
        facts=facts,
    )


def chosen_lines(layout: Layout) -> dict[str, Line]:
    """The finest axis wins, then the clearest label, then the table that holds the most inputs."""
    candidates = [
        (name, rank, line)
        for line in layout.lines
        for name, rank in meanings("series", line.label).items()
        if any(abs(value) > 1 for value in line.values)
    ]
    richness = Counter(table for table, _ in {(line.table, name) for name, _, line in candidates})
    candidates.sort(key=lambda c: (c[2].table.sheet.hidden, c[2].table.axis.length, c[1], -richness[c[2].table]))
    chosen: dict[str, Line] = {}
    for name, _, line in candidates:
        chosen.setdefault(name, line)
    return chosen
