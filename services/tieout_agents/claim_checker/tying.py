"""Decides whether the model agrees with a claim."""

from collections.abc import Iterator

from tieout_agents.claim_checker.language.dates import name_of
from tieout_agents.claim_checker.language.reading import Reading
from tieout_agents.claim_checker.language.words import cue, units_of
from tieout_agents.claim_checker.measuring import COSTS, Books, Measure
from tieout_contracts.audits.room import Claim
from tieout_shared.display import money, percent
from tieout_shared.finance.position.operations import window_of
from tieout_shared.vocabulary.units import currency_codes

FAR = 100
SCALES = (1e2, 1e3, 1e6)
SMALLEST_TOTAL = 1000
"""A line that holds less may be a count, or an amount for each unit."""
MAY_BE_ASSUMED = {"churn", "retention", "cac", "ltv", "ltv_cac", "cac_payback", "arpa", "raise", "nrr", "grr", "runway"}


def claim_of(reading: Reading, file: str) -> Claim:
    statement, figure = reading.statement, reading.figure
    is_money = reading.metric and figure.unit == "count" and "money" in units_of(reading.metric)
    return Claim(
        text=statement.text,
        file=file,
        page=statement.page,
        status="unsupported",
        metric=reading.metric,
        figure=statement.text[figure.start : figure.end].strip(),
        claimed=figure.value,
        unit="money" if is_money else figure.unit,
        currency=figure.currency,
        period=" to ".join(name_of(period) for period in (reading.since, reading.period) if period) or None,
        stated_as=reading.stated_as,
    )


def tied(claim: Claim, reading: Reading, books: Books) -> Claim:
    figure = reading.figure
    if reading.metric in COSTS:
        figure = figure._replace(value=abs(figure.value))
    measures = list(measures_for(reading, books))
    if not measures or cue("survey", reading.clause):
        return claim
    match = next((measure for measure in measures if figure.agrees_with(measure.value)), None)
    measure, currency = match or measures[0], books.position.currency
    note = f"The model gives {written(measure.value, claim.unit, currency)} {measure.how}."
    last_actual = books.timeline.last_actual
    is_forecast = measure.month is not None and (last_actual is None or measure.month > last_actual)
    if figure.currency and currency and not may_be_same(figure.currency, currency):
        if not match:
            return claim.model_copy(update={"note": f"The claim is in {figure.currency}, and the model in {currency}."})
        match, note = None, f"{note} The deck puts it in {figure.currency}."
    elif match and reading.stated_as == "achieved" and is_forecast:
        match, note = None, f"{note} That is a forecast, and the deck presents it as achieved."
    elif not match and not reading.period and (elsewhere := planned_at_some_time(reading, books)):
        return claim.model_copy(update={"note": f"The claim names no period. The model gives it {elsewhere.how}."})
    elif not match and (doubt := doubt_about(reading, figure.value, measure.value)):
        return claim.model_copy(update={"note": f"{note} {doubt}"})
    elif (
        match
        and (ours := next((m for m in measures if m.how.startswith("recomputed")), None))
        and not figure.agrees_with(ours.value)
    ):
        note += f" It is {written(ours.value, claim.unit, currency)} {ours.how}."
    cited = {"found": measure.value, "cell": measure.cells[-1] if measure.cells else None, "cells": measure.cells}
    return claim.model_copy(update={"status": "agrees" if match else "differs", "note": note} | cited)


def doubt_about(reading: Reading, claimed: float, found: float) -> str | None:
    """Why a claim that the model does not match may be about another figure."""
    if reading.may_be_part and 0 <= claimed < found:
        return "The claim may be about a part of it."
    ratio = abs(claimed / found) if claimed and found else 1
    # A claim that is far too small for a known metric is simply wrong.
    times = ratio if reading.metric else max(ratio, 1 / ratio)
    is_vague = not (reading.period or reading.stated_as) or not (reading.metric or reading.figure.currency)
    is_at_another_scale = any(fits_scale(times, scale) for scale in SCALES)
    if times > FAR and (is_vague or (abs(found) < SMALLEST_TOTAL and not is_at_another_scale)):
        return "The claim is so far from it that it may be about something else."
    return None


def fits_scale(ratio: float, scale: float) -> bool:
    return abs(ratio / scale - 1) < 0.05


def may_be_same(one: str, other: str) -> bool:
    """A bare $ is read as USD, and may be any dollar."""
    dollars = {code for mark, code in currency_codes().items() if mark.endswith("$") and code.endswith("D")}
    return one == other or ("USD" in (one, other) and {one, other} <= dollars)


def measures_for(reading: Reading, books: Books) -> Iterator[Measure]:
    timeline = books.timeline
    if reading.period:
        months = books.months(reading.period)
        if not months and books.undated and reading.as_written:
            months = books.months(reading.as_written)
        if months and reading.since and reading.metric != "growth" and (since := books.months(reading.since)):
            months = range(since[0], months[-1] + 1)
        dated = list(books.over(reading, months)) if months else []
        yield from dated
        if (
            months
            and reading.metric in MAY_BE_ASSUMED
            and (not dated or reading.metric in ("churn", "retention", "arpa", "raise"))
        ):
            # What we recompute describes one window of months, and says nothing of another.
            current = months[-1] in window_of(timeline)
            yield from (m for m in books.timeless(reading) if current or m.how.startswith("as "))
        return
    if timeline.last_actual is None or reading.metric in MAY_BE_ASSUMED:
        yield from books.timeless(reading)
    # With no date, a claim is about today; a plan's is about its first year or its end.
    ends = [timeline.first + 11, timeline.last] if timeline.last_actual is None else [timeline.last_actual]
    if reading.stated_as == "planned":
        ends = [timeline.last, *ends]
    for end in dict.fromkeys(ends):
        for length in dict.fromkeys((12, timeline.step) if reading.per != 1 else (timeline.step, 3, 12)):
            yield from books.over(reading, range(end - length + 1, end + 1))
    if timeline.last_actual is not None and reading.metric not in MAY_BE_ASSUMED:
        yield from books.timeless(reading)


def planned_at_some_time(reading: Reading, books: Books) -> Measure | None:
    """An undated plan that some period of the forecast matches is neither shown right nor shown wrong."""
    timeline = books.timeline
    if reading.stated_as == "achieved" or (reading.stated_as is None and timeline.last_actual is not None):
        return None
    spans = (
        range(start, start + length)
        for length in (12, timeline.step)
        for start in range(timeline.first, timeline.last + 1, length)
    )
    return next(
        (m for months in spans for m in books.over(reading, months) if reading.figure.agrees_with(m.value)), None
    )


def written(value: float, unit: str | None, currency: str | None) -> str:
    forms = {"money": money(value, currency), "percent": percent(value), "multiple": f"{value:,.2f}×"}
    return (forms | {"months": f"{value:,.1f} months"}).get(
        unit or "", f"{value:,.{0 if abs(value) >= 20 else 2}f}".removesuffix(".00")
    )
