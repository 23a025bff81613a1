"""Turns a request with corrections into the inputs and the company that they describe."""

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
from tieout_shared.corrections.paths import NOTHING_APPLIED, check, is_statement, value_at
from tieout_shared.corrections.sources import followers, reread
from tieout_shared.workbook import open_workbook


def corrected(request: ReviewRequest, inputs: Inputs, run: Run) -> ModelExtracted:
    """The request that goes on holds every change, from the file or from a flag, and the company as corrected."""
    company, corrections = request.company, gathered(request, inputs, run)
    if corrections:
        sources = [change for change in corrections.changes if not is_statement(change)]
        check(sources, inputs, company)
        workbook = open_workbook(request.model, run)
        changes = (*corrections.changes, *followers(inputs, corrections, workbook))
        corrections = corrections.model_copy(update={"changes": changes})
        inputs = reread(inputs, corrections, workbook)
        company = restated(company, sources)
    settled: Json = {"inputs": None, "company": company, "corrections": corrections, "scale": None, "use": {}}
    return ModelExtracted(request=request.model_copy(update=settled), inputs=inputs)


def gathered(request: ReviewRequest, inputs: Inputs, run: Run) -> Corrections | None:
    if not (request.corrections or request.use or request.scale):
        return None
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


def restated(company: Company, changes: Sequence[Change]) -> Company:
    stated = {c.path.removeprefix("company."): c.new for c in changes if c.path.startswith("company.")}
    try:
        return Company.model_validate(company.to_json() | stated)
    except ValidationError as error:
        raise Refusal(f"The corrected company is not valid: {explain(error)}. {NOTHING_APPLIED}") from error
