from collections.abc import Iterator

from tieout_agents.formula_auditor.rules import RULES
from tieout_contracts.audits.lint import LintExtracted, LintResult
from tieout_contracts.audits.review import ModelAudited, ModelExtracted
from tieout_contracts.events import Finished
from tieout_contracts.findings import Finding
from tieout_contracts.inputs import Inputs
from tieout_shared.agent import Agent, Run
from tieout_shared.workbook import Cell, Workbook, open_workbook
from tieout_shared.workbook.graph import Precedents


def findings_in(workbook: Workbook, inputs: Inputs) -> tuple[Finding, ...]:
    findings = [finding for rule in RULES for finding in rule(workbook)]
    outputs = {
        name: Precedents(workbook, filter(None, (Cell.parse(p.cell or "") for p in inputs.series[name].points)))
        for name in ("revenue", "cash")
        if findings and name in inputs.series
    }

    def traced(finding: Finding) -> Finding:
        cells = list(filter(None, map(Cell.parse, finding.cells)))
        reaches = tuple(name for name, feeds in outputs.items() if any(cell in feeds for cell in cells))
        return finding.model_copy(update={"reaches": reaches})

    return tuple(sorted(map(traced, findings), key=lambda finding: not finding.blocks))


def lint(message: LintExtracted, run: Run) -> Iterator[Finished]:
    findings = findings_in(open_workbook(message.request.model, run), message.inputs)
    yield Finished.judging(LintResult(findings=findings), passed=all(f.severity != "error" for f in findings))


def audit(message: ModelExtracted, run: Run) -> Iterator[ModelAudited]:
    findings = findings_in(open_workbook(message.request.model, run), message.inputs)
    yield ModelAudited(request=message.request, inputs=message.inputs, findings=findings)


AGENT: Agent = {LintExtracted: lint, ModelExtracted: audit}
