"""What the model says of a metric, for the period that a claim names."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tieout_agents.claim_checker.language.dates import lacks_year, periods_in
from tieout_agents.claim_checker.language.reading import Reading
from tieout_agents.claim_checker.language.words import cue
from tieout_agents.claim_checker.own_lines import OwnLines, amounts_of
from tieout_contracts.inputs import Fact
from tieout_contracts.position import Position
from tieout_shared.finance.metrics import assess
from tieout_shared.finance.position.cash import gross_profit, operating_flows
from tieout_shared.finance.runway import forecast
from tieout_shared.finance.timeline import STOCKS, Amount, Monthly, Timeline, combined, difference, mean, scaled
from tieout_shared.periods import Period
from tieout_shared.vocabulary import wording_of

RATIOS = {
    "gross_margin": ("gross_profit", "revenue"),
    "net_margin": ("net_income", "revenue"),
    "ebitda_margin": ("ebitda", "revenue"),
    "operating_margin": ("operating_income", "revenue"),
    "cac": ("sales_marketing", "new_customers"),
    "churn": ("lost_customers", "opening_customers"),
    "arpa": ("recurring", "customers"),
}
COSTS = {"cogs", "opex", "total_costs", "payroll", "sales_marketing", "burn", "capex"}
REVENUE_KINDS = {"gross", "net", "total"}
ASSUMED_AS = {"arpa": "price"}
CURRENT = {"churn", "arpa", "burn", "cash", "opening_cash", "growth"}
"""What the position holds under the same name."""


class Measure(NamedTuple):
    value: float
    cells: tuple[str, ...]
    how: str
    month: int | None = None
    """The last month that it covers; null for an assumption or a recomputed metric."""


@dataclass(frozen=True)
class Books:
    timeline: Timeline
    position: Position
    facts: dict[str, Fact]
    revenue_label: str
    undated: bool
    own: OwnLines
    scale: float | None
    """In place of the one that the workbook states."""

    @cached_property
    def lines(self) -> dict[str, Monthly]:
        series = self.timeline
        mrr = series["mrr"] or scaled(series["arr"], 1 / 12)
        derived = {
            "mrr": mrr,
            "arr": scaled(mrr, 12),
            "recurring": mrr or series["revenue"],
            "gross_profit": gross_profit(series),
            "total_costs": difference(series["opex"], scaled(series["cogs"], -1)) or series["opex"],
            "burn": scaled(operating_flows(series), -1),
            "opening_customers": {month + 1: amount for month, amount in series["customers"].items()},
        }
        return derived | series.series

    def months(self, period: Period) -> range | None:
        """Null where the claim has a date and the model has none."""
        if lacks_year(period):
            month = self.month_called(period.start)
            return None if month is None else range(month, month + 1)
        if self.undated and not period.relative:
            return None
        start = period.start + (self.timeline.first if period.relative else 0)
        return range(start, start + period.length)

    def month_called(self, number: int) -> int | None:
        """The latest such month of the actuals, or the only one in the model."""
        timeline, months = self.timeline, set[int]()
        if not self.undated:
            months = {m for m in range(timeline.first, timeline.last + 1) if m % 12 == number}
            if actual := [month for month in months if month <= (timeline.last_actual or 0)]:
                return max(actual)
        for table in {line.table for line in self.own.all} if self.undated else ():
            for position, period in table.axis.periods.items():
                if [dated.period.start for dated in periods_in(str(table.grid[table.header][position]))] == [number]:
                    months.add(timeline.first + period.start)
        return months.pop() if len(months) == 1 else None

    def named(self, months: range) -> str:
        start = months[0] - (self.timeline.first if self.undated else 0)
        if len(months) in (1, 3, 6, 12) and start % len(months) == 0:
            return str(Period(start, len(months), self.undated))
        return f"{self.named(months[:1])} to {self.named(months[-1:])}"

    def amount(self, name: str, months: range) -> Amount | None:
        """A balance at the end of the months, or a flow added up over them."""
        line = self.lines.get(name, {})
        if name in STOCKS:
            return line.get(months[-1])
        if name == "opening_cash":
            return line.get(months[0])
        if name in RATIOS:
            top, bottom = (mean(self.lines.get(part, {}), months) for part in RATIOS[name])
            return combined(top.value / bottom.value, (bottom, top)) if top and bottom and bottom.value > 0 else None
        # A year that the model starts within has only those months; a share of one cell is not the model's figure.
        covered = [month for month in months if month >= self.timeline.first]
        average = mean(line, covered)
        whole_cells = average and (len(average.cells) > 1 or len(covered) >= self.timeline.step)
        return Amount(average.value * len(covered), average.cells) if average and whole_cells else None

    def over(self, reading: Reading, months: range) -> Iterator[Measure]:
        """Each fair way to read the claim over these months, the most natural first."""
        name, per, end = reading.metric or "", reading.per, months[-1]
        when = self.named(months)
        if self.means_other_revenue(reading) and (own := list(self.on_own_lines(reading, months))):
            yield from own
            return
        if name == "growth":
            yield from self.growth(reading, months, when)
        elif name in ("retention", "churn"):
            if churn := self.amount("churn", months) or mean(self.lines.get("churn_rate", {}), months):
                yield from churn_as(reading, Measure(*churn, f"lost over opening customers, {when}", end))
        elif name == "raise":
            inflows = [one for month, one in self.timeline["financing"].items() if month in months and one.value > 0]
            if reading.period and inflows:
                yield Measure(*combined(sum(one.value for one in inflows), inflows), f"as financing, {when}", end)
        elif amount := self.amount(name, months):
            is_flow = name not in STOCKS and name not in RATIOS and name != "opening_cash"
            per = per or (1 if name == "burn" else None)
            if is_flow and per and per < len(months):
                yield Measure(amount.value * per / len(months), amount.cells, f"on average, {when}", end)
                if last := self.amount(name, months[-per:]):
                    yield Measure(*last, f"at the end of {when}", end)
            elif is_flow and per and per > len(months):
                yield Measure(amount.value * per / len(months), amount.cells, f"at the rate of {when}", end)
            elif name == "arpa" and per and per > 1:
                yield Measure(amount.value * per, amount.cells, f"over {per} months, at the rate of {when}", end)
            if not (is_flow and reading.per and reading.per != len(months)):
                yield Measure(
                    *amount, f"at the end of {self.named(months[-1:])}" if name in STOCKS else f"for {when}", end
                )
        # An input's row was chosen among its look-alikes, which must not vouch for a claim.
        if name != "growth" and not self.lines.get(name):
            yield from self.on_own_lines(reading, months)

    def means_other_revenue(self, reading: Reading) -> bool:
        """As when a deck says gross or total, and the review uses net."""
        said, used = (wording_of(words).concepts & REVENUE_KINDS for words in (reading.wording, self.revenue_label))
        return reading.metric == "revenue" and not reading.per and bool(said) and said != (used or {"total"})

    def on_own_lines(self, reading: Reading, months: range) -> Iterator[Measure]:
        is_revenue = self.means_other_revenue(reading)
        is_outflow = reading.metric in COSTS or (not reading.metric and cue("outflow", reading.clause))
        sign = abs if reading.figure.value > 0 and is_outflow else float
        rivals = [
            [
                Measure(sign(value), cells, f"as “{line.label}”, {self.named(months)}", months[-1])
                for value, cells in (found[:1] if is_revenue else found)
            ]
            for line in (self.own.qualified(reading) if is_revenue else self.own.named(reading))
            if (found := list(amounts_of(line, reading, months, self.timeline.first, self.scale)))
        ]
        # Where only one of several scenarios matches, the number merely appears somewhere.
        if len({any(reading.figure.agrees_with(measure.value) for measure in line) for line in rivals}) == 1:
            yield from rivals[0]

    def growth(self, reading: Reading, months: range, when: str) -> Iterator[Measure]:
        since = self.months(reading.since) if reading.since else None
        lags = [months[-1] - since[-1]] if since else [max(reading.per or 12, len(months))]
        if not since and not reading.per and len(months) < 12:
            lags.append(len(months))
        name = reading.subject if reading.subject in self.lines else "recurring"
        if not since and reading.per and reading.per < len(months):
            months = months[-reading.per :]
        for lag in lags:
            before = since or range(months[0] - lag, months[-1] - lag + 1)
            now, then = self.amount(name, months), self.amount(name, before)
            if now and then and now.value > 0 and then.value > 0 and lag > 0:
                factor = (now.value / then.value) ** ((reading.per or lag) / lag)
                value = factor if reading.figure.unit == "multiple" else factor - 1
                how = f"for {name.replace('_', ' ')}, {when} against {self.named(before)}"
                yield Measure(value, (*then.cells, *now.cells), how, months[-1])

    def timeless(self, reading: Reading) -> Iterator[Measure]:
        """The model's own assumption or stated metric, then our recomputation."""
        name = reading.metric or ""
        source = "churn" if name == "retention" else name
        if name == "growth" and reading.per != 1:
            return
        facts = (self.facts.get(key) for key in (ASSUMED_AS.get(source, source), f"stated_{name}") if key != "cash")
        measures = [Measure(fact.value, (fact.cell,), f"as “{fact.label}”") for fact in facts if fact]
        if source in CURRENT and (figure := self.position.figures.get(source.removeprefix("opening_"))):
            measures.append(Measure(figure.value, figure.cells, f"({figure.how})"))
        for measure in measures:
            yield from churn_as(reading, measure) if source == "churn" else [measure]
        if (metric := assess(self.position).get(name)) and metric.value is not None:
            yield Measure(metric.value, metric.cells, f"recomputed as {metric.how}")
        if name == "raise":
            yield from self.rounds()
        if name == "runway":
            yield from self.runways()
        if name == "lowest_cash" and (cash := self.lines.get("cash")):
            yield Measure(*min(cash.values()), "at its lowest")

    def rounds(self) -> Iterator[Measure]:
        if fundraise := self.position.company.fundraise:
            yield Measure(fundraise.amount, (), "as the founder's profile states")
        inflows = [amount for amount in self.lines.get("financing", {}).values() if amount.value > 0]
        for amount in dict.fromkeys(inflows):
            yield Measure(amount.value * self.timeline.step, amount.cells, "as financing")

    def runways(self) -> Iterator[Measure]:
        runway, cells = forecast(self.position), self.position.cells("burn", "cash")
        lengths = {"recomputed as cash over burn": runway.static_months}
        lengths |= {
            f"recomputed on the {s.name} case": s.months for s in runway.scenarios if s.name in ("base", "plan")
        }
        if runway.post_raise:
            lengths["recomputed after the raise"] = runway.post_raise.months_from_close
        yield from (Measure(months, cells, how) for how, months in lengths.items() if months is not None)


def churn_as(reading: Reading, monthly: Measure) -> Iterator[Measure]:
    """A claim that names no interval may mean a month or a year."""
    for months in [reading.per] if reading.per else [1, 12]:
        kept = (1 - monthly.value) ** months
        how = monthly.how + f", compounded over {months} months" * (months > 1)
        yield monthly._replace(value=kept if reading.metric == "retention" else 1 - kept, how=how)
