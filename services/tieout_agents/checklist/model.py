"""The workbook as the checklist's items question it."""

from collections.abc import Iterator
from functools import cached_property

from tieout_agents.checklist.found import Found, Labelled, Mention, feeds
from tieout_agents.checklist.search import Index, term
from tieout_contracts.analyses import Item, Metric, RunwayForecast
from tieout_contracts.audits.review import GatePassed
from tieout_shared.display import money
from tieout_shared.finance.metrics import assess
from tieout_shared.finance.runway import forecast
from tieout_shared.finance.timeline import Amount, Monthly, difference, timeline_of
from tieout_shared.layout import Entry, Layout, layout_of
from tieout_shared.layout.tables import is_label
from tieout_shared.ranges import cells_of
from tieout_shared.workbook import Cell, Workbook
from tieout_shared.workbook.graph import Precedents

LONGEST_UNIT = 15


class Model:
    def __init__(self, dossier: GatePassed, workbook: Workbook) -> None:
        self.dossier, self.workbook, self.layout = dossier, workbook, layout_of(workbook)
        self.position, self.company, self.series = dossier.position, dossier.position.company, dossier.inputs.series
        self.timeline = timeline_of(dossier.inputs, dossier.as_of)
        last_actual = self.timeline.last_actual
        self.first_planned = self.timeline.first if last_actual is None else last_actual + 1
        self.items: dict[str, Item] = {}
        numbered: list[Labelled] = [*self.layout.entries, *self.layout.lines, *named_by_unit(workbook, self.layout)]
        self.numbers = Index((found.label, found) for found in numbered)
        self._headings = Index((line.heading, line) for line in self.layout.lines if line.heading)
        self.texts = Index(
            (part, Mention(part, cell)) for cell, text in self.layout.texts.items() for part in text.split(" | ")
        )
        self._precedents: dict[str, Precedents] = {}

    @cached_property
    def metrics(self) -> dict[str, Metric]:
        return assess(self.position)

    @cached_property
    def runway(self) -> RunwayForecast:
        return forecast(self.position)

    @cached_property
    def typed_numbers(self) -> set[Cell]:
        """Those that revenue or cash is computed from."""
        cash, revenue = self.feeding("cash"), self.feeding("revenue")
        apart = any(columns & ~cash.columns.get(row, 0) for row, columns in revenue.columns.items())
        return {*cash.constants(), *(revenue.constants() if apart else ())}

    def lines(self, topic: str) -> Found:
        """Labels on that topic with numbers beside them. Lines that extraction read, in any language, come first."""
        starts = (cell for series in term(topic).series for cell in self.cells(series)[:1])
        read = [line for cell in starts for line, _ in self.layout.locate(cell)]
        return filled(topic, [*read, *self.numbers.search(topic)])

    def under(self, topic: str) -> Found:
        """The lines under a heading on that topic."""
        return filled(topic, self._headings.search(topic))

    def mentions(self, topic: str) -> Found:
        return Found(term(topic).name, self.texts.search(topic))

    def revenue_driver(self, topic: str) -> Found:
        """Feeding revenue vouches for a vaguer label, such as “Annual cost”, or for one under a fitting heading."""
        named = self.linked(self.lines(topic), "revenue")
        return (
            named
            or self.linked(self.lines(f"{topic}_if_linked"), "revenue")
            or self.linked(self.under(topic), "revenue")
            or named
        )

    def cells(self, series: str) -> list[Cell]:
        return list(filter(None, map(Cell.parse, cells_of(self.series[series]) if series in self.series else ())))

    def feeding(self, series: str) -> Precedents:
        if series not in self._precedents:
            stand_ins = {"revenue": ("mrr", "arr"), "cash": ("net_income", "opex", "revenue")}.get(series, ())
            cells = next(filter(None, map(self.cells, (series, *stand_ins))), [])
            self._precedents[series] = Precedents(self.workbook, cells)
        return self._precedents[series]

    def linked(self, found: Found, to: str) -> Found:
        """Those of the lines that a series is computed from."""
        clause = f", but no formula carries it into {to}" if self.workbook.has_formulas else ""
        return found.where(lambda match: feeds(match, self.feeding(to)), clause)

    def driving(self, drivers: Found, result: Found) -> Found:
        """Those of the drivers that the result's lines are computed from."""
        precedents = Precedents(self.workbook, result.cells)
        clause = f", but no formula carries it into {result.sought}" if self.workbook.has_formulas else ""
        return drivers.where(lambda match: match not in result.matches and feeds(match, precedents), clause)

    def monthly(self, series: str) -> Monthly:
        """The series, or else what the model's other lines imply."""
        timeline = self.timeline
        if timeline[series] or series not in ("revenue", "cogs", "opex"):
            return timeline[series]
        if series == "revenue":
            return timeline["mrr"]
        if series == "cogs":
            return difference(timeline["revenue"], timeline["gross_profit"])
        profit = timeline["ebitda"] or timeline["operating_income"]
        return difference(timeline["gross_profit"], profit) or timeline["total_costs"]

    def planned(self, series: str) -> list[Amount]:
        """Month by month, after the actuals."""
        return [amount for month, amount in sorted(self.monthly(series).items()) if month >= self.first_planned]

    def money(self, amount: float) -> str:
        return money(amount, self.position.currency)


def filled(topic: str, matches: list[Labelled]) -> Found:
    found = Found(term(topic).name, list(dict.fromkeys(matches)))
    return found.where(lambda match: any(match.values), ", but holds only zeros")


def named_by_unit(workbook: Workbook, layout: Layout) -> Iterator[Entry]:
    """Numbers whose label, such as “Units” or “EUR/USD”, the layout takes for a mere unit."""
    for (sheet, row, column), text in layout.texts.items():
        beside = len(text) <= LONGEST_UNIT and workbook.sheets[sheet].value(row, column + 1)
        if type(beside) is float and not is_label(text):
            yield Entry(text.strip(), Cell(sheet, row, column + 1), beside)
