"""The numbers of a review, each with how it was reached and the cells that it rests on."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from tieout_contracts.analyses import Metric, Scenario
from tieout_contracts.audits.review import Report
from tieout_contracts.base import Json
from tieout_contracts.inputs import Series
from tieout_shared.display import cited, money, months, number, percent, quantity, sentence, words
from tieout_shared.finance.formulas import compute
from tieout_shared.finance.runway import follows_plan, planning_case
from tieout_shared.ranges import cells_of, ranges
from tieout_shared.vocabulary import unit_of
from tieout_shared.workbook import Cell

RATES = ("gross_margin", "growth", "yearly_growth", "churn", "foreign_cost_share")
OPENING, TODAY = ("cash", "debt"), ("burn", "revenue", "gross_margin", "growth")
MOST_CELLS, TELLING_DIGITS = 120, 3


class Traced(NamedTuple):
    text: str
    title: str
    how: str = ""
    cells: Sequence[str] = ()
    figures: Sequence[str] = ()
    is_address: bool = False

    @property
    def data(self) -> Json:
        return {"title": self.title, "how": self.how, "cells": self.cells[:MOST_CELLS], "figures": self.figures}


def where(cells: Sequence[str] | Series, most: int = 2) -> str:
    if isinstance(cells, Series):
        # A series may step over the columns that total its years.
        return cited(ranges(cells_of(cells), step=13), most)
    by_row = map(str, sorted(filter(None, map(Cell.parse, cells))))
    return cited(min(ranges(cells), ranges(by_row), key=len), most)


class Traces:
    def __init__(self, report: Report) -> None:
        self.report, self.position, self.currency = report, report.position, report.inputs.currency
        self.figures = report.position.figures if report.position else {}
        self.computed = compute(report.position) if report.position else {}

    number = Traced

    def shown(self, name: str, value: float | None = None) -> str:
        """A figure, or a value of the fact of that name."""
        value = self.figures[name].value if value is None else value
        unit = unit_of("facts", name) or unit_of("series", name) or "money"
        if name in RATES or unit == "rate":
            return percent(value)
        return money(value, self.currency) if unit in ("money", "cost") else number(value)

    def address(self, cells: Sequence[str], title: str, how: str = "", text: str | None = None) -> Traced:
        return Traced(text or where(cells, 1), title, how, cells, is_address=True)

    def figure(self, name: str) -> Traced:
        return Traced(self.shown(name), words(name), figures=[name])

    def metric(self, metric: Metric) -> Traced:
        behind = self.computed[metric.name].figures if metric.name in self.computed else ()
        text = quantity(metric.value or 0, metric.unit, self.currency)
        return Traced(text, metric.title, sentence(metric.how), figures=behind)

    def projected(self, text: str, title: str, how: str, scenario: str = "base") -> Traced:
        """A number from a scenario, which rests on today's figures or on the plan's own line of cash."""
        if scenario != "plan" and not (self.position and follows_plan(self.position)):
            return Traced(text, title, how, figures=(*OPENING, *TODAY))
        series = self.report.inputs.series
        line = next((series[name] for name in ("cash", "net_income", "opex") if name in series), None)
        return Traced(text, title, how, cells_of(line) if line else (), OPENING)

    def lasts(self, case: Scenario) -> Traced:
        how = f"Opening cash, less each month's burn until none is left, for up to five years. It assumes {case.how}."
        return self.projected(months(case.months), f"{words(case.name)} runway", how, case.name)

    def lowest(self, case: Scenario) -> Traced:
        how = f"The least cash at a month's end in five years. It assumes {case.how}."
        return self.projected(money(case.lowest_cash, self.currency), f"{words(case.name)} lowest cash", how, case.name)

    @cached_property
    def planning(self) -> Scenario | None:
        scenarios = self.report.runway.scenarios if self.report.runway else ()
        return planning_case(scenarios) if scenarios else None

    @cached_property
    def static(self) -> Traced | None:
        if not self.report.runway or (left := self.report.runway.static_months) is None:
            return None
        return Traced(months(left), "Static runway", "Opening cash / monthly burn.", figures=(*OPENING, "burn"))

    @cached_property
    def score(self) -> Traced | None:
        if not (checklist := self.report.checklist):
            return None
        counts = Counter(item.status for item in checklist.items if item.status != "not_applicable")
        how = f"({counts['pass']} passed + {counts['warn']} warned / 2) / {counts.total()} items that apply."
        return Traced(f"{checklist.score_pct}%", "Checklist score", how)

    @cached_property
    def quotable(self) -> dict[str, Traced]:
        """Numbers that a sentence can only mean one way: precise ones, that no other number is written like."""
        economics, planning = self.report.unit_economics, self.planning
        metrics = [metric for metric in (economics.metrics if economics else ()) if metric.value is not None]
        numbers = [*map(self.metric, metrics), self.score, self.static]
        numbers += [self.figure(name) for name in ("cash", "burn", "revenue", "mrr", "arr") if name in self.figures]
        numbers += [self.lasts(planning), self.lowest(planning)] if planning else []
        counts = Counter(traced.text for traced in numbers if traced)
        return {
            traced.text: traced
            for traced in numbers
            if traced and counts[traced.text] == 1 and len(re.sub(r"\D", "", traced.text).strip("0")) >= TELLING_DIGITS
        }

    def within(self, text: str, cells: Sequence[str], title: str) -> Iterator[str | Traced]:
        """A sentence in pieces, with its cells and its known numbers traced. Cells that it does not name follow it."""
        named = {cell: self.address([cell, *cells], title, text, cell) for cell in cells[:MOST_CELLS] if cell in text}
        known = self.quotable | named
        choices = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
        pieces = re.split(rf"(?<![\w.,$€£-])({choices})(?![\w%]|[.,]\d)", text) if known else [text]
        yield from (known[piece] if index % 2 else piece for index, piece in enumerate(pieces))
        if cells and named.keys().isdisjoint(pieces):
            yield from (" ", self.address(cells, title, text))

    @property
    def sources(self) -> Json:
        """What the page's script needs to show any number's source."""
        figures = {
            name: {"title": words(name), "value": self.shown(name), "where": where(figure.cells)}
            | figure.model_dump(include={"how", "cells"})
            for name, figure in self.figures.items()
        }
        sheets, scale = {name: part.to_json() for name, part in self.report.excerpts.items()}, self.report.inputs.scale
        scaling = f"The model's main table counts money in units of {number(scale)}." if scale != 1 else ""
        return {"figures": figures, "sheets": sheets, "scaling": scaling}
