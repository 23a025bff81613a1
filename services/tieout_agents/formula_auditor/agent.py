from collections.abc import Iterator

from tieout_agents.formula_auditor.audit import audit
from tieout_agents.formula_auditor.outputs import Gauge
from tieout_agents.formula_auditor.rules import RULES
from tieout_agents.formula_auditor.subject import Subject
from tieout_contracts.audits.diff import DiffExtracted
from tieout_contracts.audits.lint import LintExtracted, LintResult
from tieout_contracts.audits.review import ModelAudited, ModelExtracted
from tieout_contracts.audits.whatif import WhatifExtracted
from tieout_contracts.base import FileRef, Refusal
from tieout_contracts.company import Company
from tieout_contracts.events import Finished
from tieout_contracts.inputs import Inputs
from tieout_shared.agent import Agent, Run
from tieout_shared.workbook import open_workbook
lazy from tieout_agents.formula_auditor.versions import compare
lazy from tieout_agents.formula_auditor.whatif import what_if


def gauge_for(model: FileRef, inputs: Inputs, run: Run, company: Company | None = None) -> Gauge:
    return Gauge(Subject(open_workbook(model, run), inputs), company or Company(), run.as_of)


def lint(message: LintExtracted, run: Run) -> Iterator[Finished]:
    request = message.request
    select, ignore = (tuple(code.strip().upper() for code in codes) for codes in (request.select, request.ignore))
    for code in (*select, *ignore):
        if not code or not any(rule.code.startswith(code) for rule in RULES):
            raise Refusal(f"No rule's code begins with “{code}”. `tieout lint --rules` lists them.")
    gauge = gauge_for(request.model, message.inputs, run)
    found = audit(
        gauge,
        stress=False,
        wanted=lambda code: code.startswith(select or "") and not code.startswith(ignore),
    )
    if not (found.findings or gauge.subject.workbook.has_formulas or gauge.subject.layout.lines):
        raise Refusal(f"{request.model.name} holds no formulas and no figures over time, so nothing can be checked.")
    result = LintResult(findings=found.findings, currency=message.inputs.currency, notes=found.notes)
    yield Finished.judging(result, passed=all(finding.severity != "error" for finding in found.findings))


def review(message: ModelExtracted, run: Run) -> Iterator[ModelAudited]:
    request, inputs = message.request, message.inputs
    found = audit(gauge_for(request.model, inputs, run, request.company), stress=True)
    yield ModelAudited(request=request, inputs=inputs, findings=found.findings, sensitivity=found.sensitivity)


def whatif(message: WhatifExtracted, run: Run) -> Iterator[Finished]:
    result, answered = what_if(gauge_for(message.request.model, message.inputs, run), message.request)
    yield Finished.judging(result, passed=answered)


def diff(message: DiffExtracted, run: Run) -> Iterator[Finished]:
    old, new = gauge_for(message.request.old, message.old, run), gauge_for(message.request.new, message.new, run)
    yield Finished.judging(compare(old, new), passed=True)


AGENT: Agent = {LintExtracted: lint, ModelExtracted: review, WhatifExtracted: whatif, DiffExtracted: diff}
