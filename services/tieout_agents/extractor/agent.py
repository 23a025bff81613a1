from collections.abc import Iterator

from tieout_agents.extractor.inputs import read_inputs
from tieout_contracts.audits.extract import ExtractRequest
from tieout_contracts.audits.lint import LintExtracted, LintRequest
from tieout_contracts.audits.review import ModelExtracted, ReviewRequest
from tieout_contracts.base import FileRef, Refusal
from tieout_contracts.events import Finished
from tieout_contracts.inputs import Inputs
from tieout_shared.agent import Agent, Run
from tieout_shared.workbook import open_workbook


def model_inputs(model: FileRef, run: Run) -> Inputs:
    inputs = read_inputs(open_workbook(model, run))
    if not inputs.series and not inputs.facts:
        raise Refusal(f"{model.name} does not look like a financial model: no revenue, cost or cash line was found.")
    return inputs


def extract(request: ExtractRequest, run: Run) -> Iterator[Finished]:
    yield Finished.judging(model_inputs(request.model, run), passed=True)


def start_lint(request: LintRequest, run: Run) -> Iterator[LintExtracted]:
    yield LintExtracted(request=request, inputs=read_inputs(open_workbook(request.model, run)))


def start_review(request: ReviewRequest, run: Run) -> Iterator[ModelExtracted]:
    inputs = request.inputs or model_inputs(request.model, run)
    yield ModelExtracted(request=request.model_copy(update={"inputs": None}), inputs=inputs)


AGENT: Agent = {ExtractRequest: extract, LintRequest: start_lint, ReviewRequest: start_review}
