"""The workbook as the checklist's items question it."""

from functools import cached_property

from tieout_agents.checklist.search import Found, Index, Mention
from tieout_contracts.analyses import Item, Metric, RunwayForecast
from tieout_contracts.audits.review import GatePassed
from tieout_shared.display import money
from tieout_shared.finance.metrics import assess
from tieout_shared.finance.runway import forecast
from tieout_shared.finance.timeline import Amount, timeline_of
from tieout_shared.layout import layout_of
from tieout_shared.workbook import Cell, Workbook
from tieout_shared.workbook.graph import Precedents


class Model:
    def __init__(self, dossier: GatePassed, workbook: Workbook) -> None:
        self.dossier, self.workbook, self.layout = dossier, workbook, layout_of(workbook)
        self.position, self.company, self.series = dossier.position, dossier.position.company, dossier.inputs.series
        self.timeline = timeline_of(dossier.inputs, dossier.as_of)
        self.items: dict[str, Item] = {}
        self._numbers = Index((*self.layout.entries, *self.layout.lines))
        self._texts = Index(Mention(text, cell) for cell, text in self.layout.texts.items())
        self._precedents: dict[str, Precedents] = {}

    @cached_property
    def metrics(self) -> dict[str, Metric]:
        return assess(self.position)

    @cached_property
    def runway(self) -> RunwayForecast:
        return forecast(self.position)

    def lines(self, topic: str) -> Found:
        """Labels on that topic with numbers beside them."""
        return self._numbers.search(topic)

    def mentions(self, topic: str) -> Found:
        return self._texts.search(topic)

    def cells(self, series: str) -> list[Cell]:
        points = self.series[series].points if series in self.series else ()
        cited = (address for point in points for address in ((point.cell,) if point.cell else point.sources))
        return list(filter(None, map(Cell.parse, cited)))

    def feeding(self, series: str) -> Precedents:
        if series not in self._precedents:
            stand_ins = {"revenue": ("mrr", "arr"), "cash": ("net_income", "opex", "revenue")}.get(series, ())
            cells = next(filter(None, map(self.cells, (series, *stand_ins))), [])
            self._precedents[series] = Precedents(self.workbook, cells)
        return self._precedents[series]

    def linked(self, found: Found, to: str) -> Found:
        """Those of the lines that a series is computed from."""
        feeds = self.feeding(to)
        matches = [match for match in found.matches if any(cell in feeds for cell in match.cells)]
        return Found(f"{found.sought} linked to {to}", matches)

    def driven_by(self, result: Found, driver: Found) -> bool:
        feeds = Precedents(self.workbook, result.cells)
        return any(cell in feeds for cell in set(driver.cells) - set(result.cells))

    def planned(self, series: str) -> list[Amount]:
        """Month by month, after the actuals."""
        after = self.timeline.last_actual or -1
        return [amount for month, amount in sorted(self.timeline[series].items()) if month > after]

    def money(self, amount: float) -> str:
        return money(amount, self.position.currency)
