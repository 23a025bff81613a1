"""Runs every layer of the gate. No analyst hears of a model that it holds."""

from tieout_agents.validator.stop_gate.plausibility import plausibility_issues
from tieout_agents.validator.stop_gate.rereading import misreadings
from tieout_contracts.audits.review import Dossier, GatePassed, ModelAudited, Report
from tieout_contracts.events import Finished
from tieout_contracts.gate import Gate
from tieout_shared.agent import Run
from tieout_shared.finance.position import position_of
from tieout_shared.layout import layout_of
from tieout_shared.workbook import open_workbook


def verdict(message: ModelAudited, run: Run) -> GatePassed | Finished:
    request, inputs = message.request, message.inputs
    workbook = open_workbook(request.model, run)
    layout = layout_of(workbook)
    issues, position = list(misreadings(inputs, workbook)), None
    if not issues:
        position = position_of(inputs, request.company, layout, run.as_of)
        issues += plausibility_issues(position, layout)
    severities = {issue.severity for issue in issues}
    gate = Gate(valid="error" not in severities, has_critical_warnings="critical" in severities, issues=tuple(issues))
    dossier = Dossier(
        run_id=run.id,
        as_of=run.as_of,
        model=request.model,
        inputs=inputs,
        findings=message.findings,
        sensitivity=message.sensitivity,
        deck=request.deck,
        position=position,
        gate=gate,
    )
    if gate.is_clear:
        return GatePassed(**dict(dossier))
    return Finished(outcome="needs_input", result=Report(**dict(dossier)).to_json())
