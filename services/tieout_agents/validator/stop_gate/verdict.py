"""Runs every layer of the gate. No analyst hears of a model that it holds."""

from itertools import islice

from tieout_agents.validator.stop_gate.clearing import credited, weighed, with_way_out
from tieout_agents.validator.stop_gate.imports import deck_figures, deck_findings, market_issues
from tieout_agents.validator.stop_gate.plausibility import plausibility_issues
from tieout_agents.validator.stop_gate.rereading import misreadings
from tieout_contracts.audits.review import DeckFigure, Dossier, GatePassed, ModelAudited, Report
from tieout_contracts.corrections import Corrections, Editing
from tieout_contracts.events import Finished
from tieout_contracts.exchange import DeckReview, Sizing
from tieout_contracts.gate import Choice, Gate, Issue
from tieout_shared.agent import Run
from tieout_shared.attachments import opened
from tieout_shared.corrections import confirmed, stated_scale, with_statements
from tieout_shared.excerpts import with_excerpts
from tieout_shared.finance.position import position_of
from tieout_shared.finance.timeline import timeline_of
from tieout_shared.layout import Layout, layout_of
from tieout_shared.ranges import span_of
from tieout_shared.workbook import open_workbook

MOST_LINES = 1000


def verdict(message: ModelAudited, run: Run) -> GatePassed | Finished:
    request, corrections = message.request, opened(message.request.corrections, Corrections, run)
    sizing, deck_review = opened(request.sizing, Sizing, run), opened(request.deck_review, DeckReview, run)
    workbook = open_workbook(request.model, run)
    layout, scale = layout_of(workbook), stated_scale(corrections)
    issues = list(misreadings(message.inputs, workbook, confirmed(corrections), scale))
    position, deck = None, request.deck
    inputs = with_statements(message.inputs, request.company, corrections)
    if not any(issue.stops for issue in issues):
        position = credited(position_of(inputs, request.company, layout, run.as_of), inputs)
        doubts = plausibility_issues(position, layout, scale_stated=scale is not None)
        issues += (weighed(doubt, position, corrections.overrides if corrections else ()) for doubt in doubts)
        if sizing:
            issues += market_issues(sizing, position, timeline_of(inputs, run.as_of))
        if deck_review:
            compared = list(deck_figures(deck_review, position, timeline_of(inputs, run.as_of)))
            deck = (*(deck or ()), *(found for found in compared if isinstance(found, DeckFigure)))
            issues += (found for found in compared if isinstance(found, Issue))
    gate = gate_of(issues)
    editable = request.review_page or not gate.is_clear
    dossier = Dossier(
        run_id=run.id,
        as_of=run.as_of,
        model=request.model,
        inputs=inputs,
        findings=message.findings,
        values_only=not workbook.has_formulas,
        sensitivity=message.sensitivity,
        deck=deck,
        deck_findings=deck_findings(deck_review) if deck_review else (),
        corrections=corrections,
        position=position,
        gate=gate,
        editing=Editing(company=request.company, lines=lines_in(layout)) if editable else None,
    )
    if gate.is_clear:
        return GatePassed(**dict(dossier))
    return Finished(outcome="needs_input", result=with_excerpts(Report(**dict(dossier)), workbook).to_json())


def gate_of(issues: list[Issue]) -> Gate:
    severities = {issue.severity for issue in issues}
    return Gate(
        valid="error" not in severities,
        has_critical_warnings="critical" in severities,
        issues=tuple(map(with_way_out, issues)),
    )


def lines_in(layout: Layout) -> tuple[Choice, ...]:
    lines = islice((line for line in layout.lines if any(line.values)), MOST_LINES)
    return tuple(Choice(label=line.label[:80], cells=span_of(line.cells)) for line in lines)
