"""What the words of a criterion mean in a Tieout review."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple, TypeGuard

from pydantic import ValidationError

from tieout_agents.chain_reviewer.checks.wording import Undecided
from tieout_agents.chain_reviewer.evidence import Unmet
from tieout_contracts.analyses import Checklist, Runway, UnitEconomics
from tieout_contracts.base import Json

HORIZON_MONTHS = 60
RUNWAY = re.compile(r"(?:cash)?(planning|static|base|plan|slow|crisis)?(?:case|scenario)?runway")
SCORES = ("score", "checklistscore", "overallscore")


class Value(NamedTuple):
    words: str
    readings: tuple[float | Decimal, ...]
    """A bound must hold for each number that the value may stand for. With none, it cannot hold."""


def key_of(words: str) -> str:
    return re.sub(r"[\W_]", "", words.lower())


def is_report(data: object) -> TypeGuard[Json]:
    return isinstance(data, dict) and {"gate", "checklist", "unit_economics", "runway"} <= data.keys()


def in_report(report: Json, words: str, unit: str) -> Iterator[Value]:
    key = key_of(words).removesuffix("ratio").removesuffix("period")
    if not (report["runway"] and report["checklist"] and report["unit_economics"]):
        raise Unmet("The review stopped at its gate, and has no figures.")
    try:
        if named := RUNWAY.fullmatch(key):
            # Unless one is named, neither the forecast nor today's burn may fall short.
            for kind in [named[1]] if named[1] else ["planning", "static"]:
                yield in_unit(runway(Runway.model_validate(report["runway"]), kind), "month", unit)
        elif key in SCORES:
            score = Checklist.model_validate(report["checklist"]).score_pct
            yield in_unit(Value(f"a checklist score of {score:g}%", (score,)), "percent", unit)
        else:
            yield from metric(report, key, unit)
    except ValidationError as error:
        raise Unmet("The review is not in the form that Tieout writes.") from error


def runway(forecast: Runway, kind: str) -> Value:
    """Null months mean that cash lasts, but only where a runway was worked out at all."""
    names = ("base", "plan") if kind in ("planning", "static") else (kind,)
    scenarios = [scenario.months for scenario in forecast.scenarios if scenario.name in names]
    if kind == "static" and (scenarios or forecast.static_months is not None):
        scenarios = [forecast.static_months]
    if not scenarios:
        return Value(f"no {kind} runway", ())
    if (months := min((months for months in scenarios if months is not None), default=None)) is None:
        return Value(f"a {kind} runway of {HORIZON_MONTHS} months or more", (HORIZON_MONTHS, math.inf))
    return Value(f"a {kind} runway of {math.floor(months * 10) / 10:g} months", (months,))


def metric(report: Json, key: str, unit: str) -> Iterator[Value]:
    for found in UnitEconomics.model_validate(report["unit_economics"]).metrics:
        if key not in (key_of(found.name), key_of(found.title)):
            continue
        if found.value is None:
            yield Value(f"no {found.title}", ())
        elif found.unit == "percent":
            if unit != "percent":
                raise Undecided(f"Give the bound on {found.title} with a % sign.")
            yield Value(f"{found.title} of {100 * found.value:.4g}%", (Decimal(str(found.value)) * 100,))
        else:
            currency = (report.get("inputs") or {}).get("currency") or "the model's currency"
            own = {"ratio": "x", "months": "month", "money": currency}[found.unit]
            yield in_unit(Value(f"{found.title} of {found.value:,.2f}", (found.value,)), own, unit)


def in_unit(value: Value, own: str, wanted: str) -> Value:
    if (own, wanted) == ("month", "year"):
        return value._replace(readings=tuple(reading / 12 for reading in value.readings))
    if wanted not in ("", own):
        raise Undecided(f"The review gives {value.words}, in another unit.")
    return value
