"""What a change may point at, and whether it still finds there what it expects."""

import math
from collections.abc import Sequence

from pydantic import JsonValue

from tieout_contracts.base import Refusal
from tieout_contracts.company import Company
from tieout_contracts.corrections import Change
from tieout_contracts.inputs import Inputs
from tieout_shared.periods import parse_period
from tieout_shared.ranges import source_of
from tieout_shared.vocabulary import unit_of

NOTHING_APPLIED = "No correction was applied."


def value_at(path: str, inputs: Inputs, company: Company) -> JsonValue:
    match path.split(".", 2):
        case ["scale"]:
            return inputs.scale
        case ["currency"]:
            return inputs.currency
        case ["actuals_until"]:
            actuals = (parse_period(p.period) for series in inputs.series.values() for p in series.points if p.actual)
            last = max(filter(None, actuals), key=lambda period: (period.end, period.start), default=None)
            return str(last) if last else None
        case ["hires"]:
            return len(inputs.hires)
        case ["company", field] if field in Company.model_fields:
            stated: JsonValue = company.to_json()[field]
            return stated
        case ["series", name] if name in inputs.series or unit_of("series", name):
            return source_of(inputs.series[name]) if name in inputs.series else None
        case ["facts", name] if name in inputs.facts or unit_of("facts", name):
            return inputs.facts[name].cell if name in inputs.facts else None
        case ["facts", name, "value"] if name in inputs.facts:
            return inputs.facts[name].value
        case ["series", name, period] if name in inputs.series:
            for point in inputs.series[name].points:
                if point.period == period:
                    return point.value
    raise Refusal(f"“{path}” is not something that can be corrected in this model. {NOTHING_APPLIED}")


def is_statement(change: Change) -> bool:
    return change.path in ("currency", "actuals_until") or change.path.count(".") >= 2


def check(changes: Sequence[Change], inputs: Inputs, company: Company) -> None:
    for change in changes:
        now, old = value_at(change.path, inputs, company), change.old
        close = isinstance(now, float) and isinstance(old, int | float) and math.isclose(now, old, rel_tol=1e-9)
        if now != old and not close:
            raise Refusal(
                f"The corrections are stale: they take {change.path} for {written(old)}, but it is {written(now)}. "
                f"Give the flags of the run that they were saved from. {NOTHING_APPLIED}"
            )


def written(value: JsonValue) -> str:
    return "not set" if value is None else f"{value:,.12g}" if isinstance(value, int | float) else str(value)


def invalid(change: Change, wanted: str) -> Refusal:
    return Refusal(f"{change.path} must be {wanted}, not {written(change.new)}. {NOTHING_APPLIED}")


def number(change: Change) -> float:
    if isinstance(change.new, bool) or not isinstance(change.new, int | float) or not abs(change.new) < 1e18:
        raise invalid(change, "a number")
    return float(change.new)
