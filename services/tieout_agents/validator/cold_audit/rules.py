"""The integrity rules. A rule whose figures are absent is skipped."""

from collections.abc import Callable, Iterator, Mapping
from itertools import product
from typing import Literal, NamedTuple

from tieout_agents.validator.cold_audit.numbers import written
from tieout_agents.validator.cold_audit.payload import STAND_IN, Extraction

CRITICAL = ("operating_cash_flow", "capex", "net_income", "revenue_current", "total_assets")
OTHER_EQUITY = ("noncontrolling_interest", "redeemable_equity")


class Breach(NamedTuple):
    severity: Literal["error", "warning"]
    fields: tuple[str, ...]
    """The figures involved. With no filing to tell which is wrong, the note goes on the first."""
    issue: str


def given(extraction: Extraction, *fields: str) -> list[float] | None:
    numbers = extraction.numbers
    return [numbers[field] for field in fields] if all(field in numbers for field in fields) else None


def free_cash_flow(extraction: Extraction) -> Iterator[Breach]:
    fields = ("free_cash_flow_reported", "operating_cash_flow", "capex")
    if values := given(extraction, *fields):
        reported, operating, capex = values
        if (gap := abs(reported - (operating - capex))) and 20 * gap >= abs(operating):
            note = extraction.raw.get("restatement_note")
            yield Breach(
                "warning" if isinstance(note, str) and note.strip() else "error",
                fields,
                f"Free cash flow is {written(reported)}, but operating cash flow less capex is "
                f"{written(operating - capex)}: a gap of 5% of operating cash flow or more.",
            )


def ebitda(extraction: Extraction) -> Iterator[Breach]:
    if values := given(extraction, "ebitda", "ebit", "da"):
        stated, expected = values[0], values[1] + values[2]
        if 50 * abs(stated - expected) > abs(expected):
            issue = f"EBITDA is {written(stated)}, more than 2% from EBIT plus D&A of {written(expected)}."
            yield Breach("warning", ("ebitda", "ebit", "da"), issue)


def tax_rate(extraction: Extraction) -> Iterator[Breach]:
    if (rate := extraction.numbers.get("effective_tax_rate")) is not None and not 0.01 <= rate <= 0.60:
        hint = " Give it as a fraction, not a percentage." if 1 < rate <= 60 else ""
        yield Breach("error", ("effective_tax_rate",), f"The tax rate is {written(rate)}, outside 0.01 to 0.60.{hint}")


def signs(extraction: Extraction) -> Iterator[Breach]:
    for field, value in extraction.numbers.items():
        if field in ("revenue_current", "total_assets", "gross_profit") and value <= 0:
            yield Breach("error", (field,), f"It is {written(value)}, and should be above zero.")
        elif field == "capex" and value < 0:
            yield Breach("error", (field,), f"It is {written(value)}. Capex is given as a positive amount.")


def gross_margin(extraction: Extraction) -> Iterator[Breach]:
    fields = ("gross_profit", "revenue_current")
    if (values := given(extraction, *fields)) and values[1] > 0 and not 0.05 <= values[0] / values[1] <= 0.99:
        yield Breach("warning", fields, f"Gross margin is {written(values[0] / values[1])}, outside 0.05 to 0.99.")


def critical_fields(extraction: Extraction) -> Iterator[Breach]:
    for field in (*CRITICAL, extraction.equity_field):
        if extraction.raw.get(field) is None:
            yield Breach("error", (field,), "This critical figure is missing.")
        elif field in extraction.gaps:
            yield Breach("error", (field,), "This critical figure is listed in data_gaps.")


def balance_sheet(extraction: Extraction, filed: Mapping[str, float]) -> Iterator[Breach]:
    """Equity that the payload leaves out is taken from `filed`, the filing's figures."""
    numbers, fields = extraction.numbers, ("total_assets", "total_liabilities", extraction.equity_field)
    if values := given(extraction, *fields):
        assets, liabilities, equity = values
        minority, redeemable = ([numbers[f]] if f in numbers else [0, filed.get(f, 0)] for f in OTHER_EQUITY)
        if extraction.equity_field == STAND_IN:
            minority.append(0)  # A total may include it already.
        totals = (liabilities + equity + sum(others) for others in product(minority, redeemable))
        total = min(totals, key=lambda total: abs(total - assets))
        if 100 * abs(total - assets) > abs(assets):
            issue = f"Liabilities and equity add to {written(total)}, more than 1% from assets of {written(assets)}."
            yield Breach("error", (*fields, *(field for field in OTHER_EQUITY if field in numbers)), issue)


RULES: tuple[Callable[[Extraction], Iterator[Breach]], ...] = (
    critical_fields,
    signs,
    free_cash_flow,
    ebitda,
    tax_rate,
    gross_margin,
)


def breaches(extraction: Extraction, filed: Mapping[str, float]) -> list[Breach]:
    if not extraction.raw:
        return []
    return [*(breach for rule in RULES for breach in rule(extraction)), *balance_sheet(extraction, filed)]
