from collections.abc import Iterator

from tieout_agents.extractor.inputs import read_inputs
from tieout_contracts.audits.diff import DiffExtracted, DiffRequest
from tieout_contracts.audits.extract import ExtractRequest
from tieout_contracts.audits.lint import LintExtracted, LintRequest
from tieout_contracts.audits.review import ModelExtracted, ReviewRequest
from tieout_contracts.audits.whatif import WhatifExtracted, WhatifRequest
from tieout_contracts.base import FileRef, Refusal
from tieout_contracts.events import Finished
from tieout_contracts.inputs import Inputs
from tieout_shared.agent import Agent, Run
from tieout_shared.corrections import corrected
from tieout_shared.workbook import open_workbook
lazy from tieout_agents.extractor.claude_review import reviewed


def inputs_of(workbook: FileRef, run: Run) -> Inputs:
    """Empty for a workbook that is no financial model, which can still be linted or compared."""
    return read_inputs(open_workbook(workbook, run))


def model_inputs(model: FileRef, run: Run) -> Inputs:
    inputs = inputs_of(model, run)
    if run.event.claude:
        inputs = reviewed(inputs, open_workbook(model, run), run)
    if not inputs.series and not inputs.facts:
        raise Refusal(
            f"{model.name} does not look like a financial model: no revenue, cost or cash line was found. "
            "If it is one, name its rows with `tieout review --use NAME=RANGE`."
        )
    return inputs


def extract(request: ExtractRequest, run: Run) -> Iterator[Finished]:
    yield Finished.judging(model_inputs(request.model, run), passed=True)


def start_review(request: ReviewRequest, run: Run) -> Iterator[ModelExtracted]:
    # A founder who names the rows may do so for a model in which we find none.
    read = inputs_of if request.use or request.corrections else model_inputs
    yield corrected(request, request.inputs or read(request.model, run), run)


def start_lint(request: LintRequest, run: Run) -> Iterator[LintExtracted]:
    yield LintExtracted(request=request, inputs=inputs_of(request.model, run))


def start_whatif(request: WhatifRequest, run: Run) -> Iterator[WhatifExtracted]:
    yield WhatifExtracted(request=request, inputs=inputs_of(request.model, run))


def start_diff(request: DiffRequest, run: Run) -> Iterator[DiffExtracted]:
    yield DiffExtracted(request=request, old=inputs_of(request.old, run), new=inputs_of(request.new, run))


AGENT: Agent = {
    ExtractRequest: extract,
    ReviewRequest: start_review,
    LintRequest: start_lint,
    WhatifRequest: start_whatif,
    DiffRequest: start_diff,
}
