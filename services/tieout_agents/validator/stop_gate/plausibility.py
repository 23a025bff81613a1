"""Signs that a number was misread. A weak business is no reason to stop."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from tieout_contracts.gate import Issue
from tieout_contracts.position import Position
from tieout_shared.display import money, percent
from tieout_shared.finance.formulas import compute
from tieout_shared.layout import Layout

LEAST_CASH = {"pre-seed": 10e3, "seed": 50e3, "series-a": 500e3, "series-b": 1e6, "later": 1e6}
PER_SHARE = re.compile(r"\beps\b|per share", re.IGNORECASE)
CHECK_CELLS = "Check the cited cells, and correct the model if they are wrong."
STATE_SCALE = "If the model is in thousands or millions, say so in a heading, or give --scale."


class Sign(NamedTuple):
    code: str
    severity: Literal["error", "critical", "warning", "suspect"]
    """A suspect figure is critical for actuals with a stated stage that do not tie out, and otherwise a warning."""
    figures: tuple[str, ...]
    message: str
    remedy: str = CHECK_CELLS


def plausibility_issues(position: Position, layout: Layout, scale_stated: bool = False) -> Iterator[Issue]:
    strict = position.basis == "actual" and position.company.stage is not None and not ties_out(position)
    for check in (structure, consistency, sanity, *([] if scale_stated else [scale]), completeness):
        for sign in check(position):
            yield Issue(
                code=sign.code,
                severity=("critical" if strict else "warning") if sign.severity == "suspect" else sign.severity,
                field=sign.figures[0],
                message=sign.message,
                remedy=sign.remedy,
                cells=position.cells(*sign.figures),
            )
    if not scale_stated and looks_listed(position, layout):
        message = "The model has earnings per share and states no scale, so it may be in thousands or millions."
        yield Issue(code="SUSPECT_SCALE", severity="warning", field="revenue", message=message, remedy=STATE_SCALE)
    name = position.company.name
    if name and not any(name.casefold() in text.casefold() for text in layout.texts.values()):
        message, remedy = f"“{name}” appears nowhere in the model.", "Check that this is the right file."
        yield Issue(code="NAME_NOT_FOUND", severity="warning", field="company.name", message=message, remedy=remedy)


def looks_listed(position: Position, layout: Layout) -> bool:
    is_small = 0 < 12 * (position.value("revenue") or 0) < 10e6
    return is_small and any(line.table.scale == 1 and PER_SHARE.search(line.label) for line in layout.lines)


def ties_out(position: Position) -> bool:
    """Cash falls by about what the income statement loses, on amounts too large to be a missed scale."""
    burn, costs, revenue = (position.value(name) for name in ("burn", "costs", "revenue"))
    if burn is None or not costs or "cash" not in position.figures:
        return False
    is_large = 12 * costs * (position.usd_rate or 1) >= LEAST_CASH[position.stage]
    return is_large and abs(burn - (costs - (revenue or 0))) <= 0.5 * costs


def structure(position: Position) -> Iterator[Sign]:
    value = position.value
    if (margin := value("gross_margin")) and margin > 1.000001:
        yield Sign("MARGIN_ABOVE_ONE", "error", ("gross_margin",), f"Gross margin is {percent(margin)}.")
    for name in ("churn", "stated_grr"):
        if (rate := value(name)) and not 0 <= rate <= 1:
            yield Sign("RATE_OUT_OF_RANGE", "error", (name,), f"{name} is {percent(rate)}, outside 0 to 100%.")
    if (gross := value("stated_grr")) and (net := value("stated_nrr")) and gross > net:
        yield Sign("GRR_ABOVE_NRR", "error", ("stated_grr", "stated_nrr"), "Gross retention exceeds net retention.")


def consistency(position: Position) -> Iterator[Sign]:
    value, currency = position.value, position.currency
    for name in ("cash", "burn", "debt"):
        stated, found = value(name), value(f"model_{name}")
        if stated is not None and found is not None and abs(stated - found) > 0.05 * max(abs(found), abs(stated)):
            message = f"You stated {name} of {money(stated, currency)}; the model gives {money(found, currency)}."
            remedy = f"Correct the model, leave out --{name}, or give the month that you mean with --cash-date."
            yield Sign("FOUNDER_DISAGREES", "critical", (f"model_{name}",), message, remedy)
    others = {"arr": ("ARR / 12", (value("arr") or 0) / 12)}
    if position.basis == "actual":
        others["revenue"] = ("revenue", value("revenue") or 0)
    others["price"] = ("price × customers", (value("price") or 0) * (value("customers") or 0))
    for name, (words, other) in others.items():
        if (mrr := value("mrr")) and other and abs(other - mrr) > 0.2 * abs(mrr):
            message = f"MRR is {money(mrr, currency)}, but {words} is {money(other, currency)}."
            yield Sign("MRR_INCONSISTENT", "warning", ("mrr", name), message)


def sanity(position: Position) -> Iterator[Sign]:
    value, from_seed = position.value, position.stage != "pre-seed"
    mrr, burn, revenue, growth = value("mrr") or 0, value("burn") or 0, value("revenue") or 0, value("growth")
    if mrr > 0 and (value("customers") or 0) >= 2 and (value("price") or 0) >= mrr:
        message = "The price per customer is no less than the whole MRR, so it is probably a total."
        yield Sign("ARPA_IS_TOTAL", "critical", ("price", "mrr", "customers"), message)
    if growth == 0 and revenue > 0:
        yield Sign("ZERO_GROWTH", "suspect", ("growth",), "Revenue is exactly flat.")
    if growth and growth >= 0.5:
        yield Sign("HIGH_GROWTH", "warning", ("growth",), f"Growth is {percent(growth)} a month.")
    if from_seed and mrr > 0 and burn > mrr * (10 if position.stage == "seed" else 5):
        yield Sign("BURN_DWARFS_MRR", "suspect", ("burn", "mrr"), f"Burn is {burn / mrr:,.0f} times MRR.")
    if (multiple := compute(position).get("burn_multiple")) and multiple.value > 10:
        yield Sign("HIGH_BURN_MULTIPLE", "suspect", multiple.figures, f"The burn multiple is {multiple.value:,.1f}.")
    if (costs := value("costs")) is not None and costs < 0.5 * (burn + revenue):
        message = "The listed costs explain less than half of what is spent."
        yield Sign("COSTS_INCOMPLETE", "suspect", ("costs", "burn", "revenue"), message)
    if from_seed and value("cash") == 0:
        yield Sign("ZERO_CASH", "suspect", ("cash",), "Cash is exactly zero.")
    if (value("stated_nrr") or 0) > 3:
        yield Sign("HIGH_NRR", "suspect", ("stated_nrr",), "Net revenue retention is above 300%.")


def scale(position: Position) -> Iterator[Sign]:
    # No currency has a unit so large that a year's costs are truly this small, unless the plan grows out of it.
    yearly = 12 * max(position.usd_rate or 1, 1)
    costs, peak = position.value("window_costs") or 0, position.value("peak_flow") or 0
    if 0 < yearly * costs < 10e3 and yearly * peak < 100e3:
        message = f"A year's costs are only {money(12 * costs, position.currency)}, so a scale is probably unstated."
        yield Sign("SCALE_UNSTATED", "critical", ("window_costs",), message, STATE_SCALE)
    if (cash := position.in_usd("cash")) and 0 < cash < LEAST_CASH[position.stage]:
        message = f"Cash of {money(cash, 'USD')} is little for {position.stage}."
        yield Sign("SUSPECT_SCALE", "suspect", ("cash",), message, STATE_SCALE)
    spend, heads = position.in_usd("window_costs"), position.value("headcount")
    if spend and heads and spend / heads < 2e3:
        message = f"Costs are {money(spend / heads, 'USD')} a head each month."
        yield Sign("SUSPECT_SCALE", "suspect", ("window_costs", "headcount"), message, STATE_SCALE)
    for hire in position.hires if position.usd_rate else ():
        if 0 < hire.annual_salary * (position.usd_rate or 1) < 10e3:
            message = f"The annual salary of {hire.role} is {money(hire.annual_salary, position.currency)}."
            yield Sign("SUSPECT_SCALE", "suspect", ("hires",), message, "Give salaries by the year, in whole units.")


def completeness(position: Position) -> Iterator[Sign]:
    wanted = {"burn": "Give --burn.", "revenue": "Add a revenue line."}
    if position.stage != "pre-seed":
        wanted |= {"cash": "Give --cash and --cash-date.", "gross_margin": "Add a COGS line."}
    if position.stage not in ("pre-seed", "seed") and "cohort_mrr" not in position.figures:
        wanted["churn"] = "Add lost customers or churned MRR."
    for name, remedy in wanted.items():
        if name not in position.figures:
            yield Sign("MISSING", "warning", (name,), f"No {name.replace('_', ' ')} was found.", remedy)
