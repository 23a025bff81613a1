"""Applies a founder's corrections, all or nothing.

Those that say where to read come first, and the gate reads their cells again. Those that state a value come after
that check, since no cell can vouch for them.
"""

import math
from collections import Counter
from collections.abc import Sequence

from pydantic import JsonValue, ValidationError

from tieout_contracts.audits.review import ModelExtracted, ReviewRequest
from tieout_contracts.base import Json, Refusal, explain
from tieout_contracts.company import Company
from tieout_contracts.corrections import Change, Corrections
from tieout_contracts.inputs import Inputs
from tieout_shared.agent import Run
from tieout_shared.attachments import opened
from tieout_shared.layout.reading import fact_at, rescaled, series_at
from tieout_shared.periods import parse_period
from tieout_shared.ranges import source_of
from tieout_shared.vocabulary import unit_of
from tieout_shared.workbook import Workbook, open_workbook

NOTHING_APPLIED = "No correction was applied."


def corrected(request: ReviewRequest, inputs: Inputs, run: Run) -> ModelExtracted:
    """The request that goes on holds every change, from the file or from a flag, and the company as corrected."""
    company, corrections = request.company, gathered(request, inputs, run)
    if corrections:
        sources = [change for change in corrections.changes if not is_statement(change)]
        check(sources, inputs, company)
        inputs = reread(inputs, corrections, open_workbook(request.model, run))
        company = restated(company, sources)
    settled: Json = {"inputs": None, "company": company, "corrections": corrections, "scale": None, "use": {}}
    return ModelExtracted(request=request.model_copy(update=settled), inputs=inputs)


def gathered(request: ReviewRequest, inputs: Inputs, run: Run) -> Corrections | None:
    saved = opened(request.corrections, Corrections, run) or Corrections(base_hash=request.model.digest)
    if saved.base_hash != request.model.digest:
        raise Refusal(
            f"The corrections are stale: they were made for another version of {request.model.name}. "
            "Review it without them, then save new ones from review.html."
        )
    flags: dict[str, JsonValue] = {f"series.{name}": cells for name, cells in request.use.items()}
    flags |= {"scale": request.scale} if request.scale else {}
    flagged = (Change(path=path, old=value_at(path, inputs, request.company), new=new) for path, new in flags.items())
    changes = (*saved.changes, *(change for change in flagged if change not in saved.changes))
    if twice := [path for path, count in Counter(change.path for change in changes).items() if count > 1]:
        raise Refusal(f"{twice[0]} is changed twice, in the corrections or by a flag. {NOTHING_APPLIED}")
    return saved.model_copy(update={"changes": changes}) if changes or saved.overrides else None


def value_at(path: str, inputs: Inputs, company: Company) -> JsonValue:
    match path.split("."):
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
    return change.path in ("currency", "actuals_until") or change.path.count(".") == 2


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


def stated_scale(corrections: Corrections | None) -> float | None:
    change = next((change for change in corrections.changes if change.path == "scale"), None) if corrections else None
    if change and not 0 < number(change) <= 1e12:
        raise invalid(change, "above zero, and a trillion at most")
    return number(change) if change else None


def confirmed(corrections: Corrections | None) -> frozenset[str]:
    """The series and facts that the founder has decided on."""
    paths = (change.path for change in (corrections.changes if corrections else ()) if not is_statement(change))
    return frozenset(path for path in paths if path.startswith(("series.", "facts.")))


def reread(inputs: Inputs, corrections: Corrections, workbook: Workbook) -> Inputs:
    scale, decided = stated_scale(corrections), confirmed(corrections)
    # A derived series has no range to be read from, so confirming it keeps it.
    changes = [change for change in corrections.changes if change.path in decided and change.new != "derived"]
    replaced = {change.path for change in changes}
    series = {name: line for name, line in inputs.series.items() if f"series.{name}" not in replaced}
    facts = {name: fact for name, fact in inputs.facts.items() if f"facts.{name}" not in replaced}
    inputs = inputs.model_copy(update={"series": series, "facts": facts})
    inputs = rescaled(inputs, workbook, scale) if scale else inputs
    series, facts = dict(inputs.series), dict(inputs.facts)
    for change in (change for change in changes if change.new is not None):
        group, name = change.path.split(".")
        if not isinstance(change.new, str):
            raise invalid(change, "a range of cells, or null")
        if group == "series":
            series[name] = series_at(workbook, name, change.new, scale)
        else:
            facts[name] = fact_at(workbook, name, change.new, scale)
    hires = next((change for change in corrections.changes if change.path == "hires"), None)
    if hires and hires.new:
        raise invalid(hires, "null, which leaves them out")
    return inputs.model_copy(update={"series": series, "facts": facts, "hires": () if hires else inputs.hires})


def restated(company: Company, changes: Sequence[Change]) -> Company:
    stated = {c.path.removeprefix("company."): c.new for c in changes if c.path.startswith("company.")}
    try:
        return Company.model_validate(company.to_json() | stated)
    except ValidationError as error:
        raise Refusal(f"The corrected company is not valid: {explain(error)}. {NOTHING_APPLIED}") from error


def with_statements(inputs: Inputs, company: Company, corrections: Corrections | None) -> Inputs:
    """The inputs, with the values that the founder gives in place of the model's."""
    changes = [change for change in (corrections.changes if corrections else ()) if is_statement(change)]
    if not changes:
        return inputs
    check(changes, inputs, company)
    content = inputs.model_dump()
    points = {(name, p["period"]): p for name, line in content["series"].items() for p in line["points"]}
    for change in changes:
        match change.path.split("."):
            case ["series", name, period]:
                points[name, period].update(value=number(change), stated=True)
            case ["facts", name, _]:
                content["facts"][name].update(value=number(change), stated=True)
            case ["currency"]:
                if not (isinstance(change.new, str) and len(change.new) == 3 and change.new.isalpha()):
                    raise invalid(change, "a three-letter code")
                content["currency"] = change.new.upper()
            case _:
                last = parse_period(str(change.new))
                if change.new is not None and not (last and any(period == change.new for _, period in points)):
                    raise invalid(change, "a period of the model, or null")
                for point in points.values():
                    own = parse_period(point["period"])
                    point["actual"] = bool(last and own and own.relative == last.relative and own.end <= last.end)
    return Inputs.model_validate(content)


def stated_cells(read: Inputs, stated: Inputs) -> list[str]:
    """The cells whose values the founder replaced."""
    facts = [fact.cell for name, fact in read.facts.items() if fact.value != stated.facts[name].value]
    return facts + [
        cell
        for name, series in read.series.items()
        for point, restated in zip(series.points, stated.series[name].points, strict=True)
        if point.value != restated.value
        for cell in ((point.cell,) if point.cell else point.sources)
    ]
