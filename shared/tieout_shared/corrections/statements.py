"""Corrections that state what no cell says."""

from tieout_contracts.company import Company
from tieout_contracts.corrections import Corrections
from tieout_contracts.inputs import Inputs
from tieout_shared.corrections.paths import check, invalid, is_statement, number
from tieout_shared.periods import parse_period


def with_statements(inputs: Inputs, company: Company, corrections: Corrections | None) -> Inputs:
    """The inputs, with the values that the founder gives in place of the model's."""
    changes = [change for change in (corrections.changes if corrections else ()) if is_statement(change)]
    if not changes:
        return inputs
    check(changes, inputs, company)
    content = inputs.model_dump()
    lines = {name: (*line["points"], *line["later"]) for name, line in content["series"].items()}
    points = {(name, point["period"]): point for name, line in lines.items() for point in line}
    for change in changes:
        match change.path.split(".", 2):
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
