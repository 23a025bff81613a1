"""Composes a review: gate 1 once the three analysts are in, and gate 2 once the coach is."""

from collections.abc import Iterator

from tieout_agents.aggregator.guard import check_current, gather
from tieout_contracts.analyses import Artifact, Checklist, Coaching, Runway, UnitEconomics
from tieout_contracts.audits.review import Dossier, GatePassed, Report
from tieout_contracts.base import Message
from tieout_contracts.events import Event, Finished
from tieout_shared.agent import Agent, Run
from tieout_shared.review_gates import coaching_payload, first_gate, second_gate
lazy from tieout_shared.excerpts import with_excerpts
lazy from tieout_shared.workbook import open_workbook

PARTS: dict[str, type[Artifact]] = {"checklist": Checklist, "unit_economics": UnitEconomics, "runway": Runway}


def composed(events: list[Event], parts: dict[str, type[Artifact]]) -> Report:
    *artifacts, passed = events
    dossier = passed.open(GatePassed)
    opened = {name: event.open(part) for (name, part), event in zip(parts.items(), artifacts, strict=True)}
    return Report.model_validate({name: getattr(dossier, name) for name in Dossier.model_fields} | opened)


def failing(faults: list[str]) -> Finished | None:
    return Finished(outcome="incomplete", error=" ".join(faults)) if faults else None


def compose(_: Artifact, run: Run) -> Iterator[Message]:
    if events := gather(run, *PARTS.values(), GatePassed):
        report = composed(events, PARTS)
        yield check_current(events, run) or failing(first_gate(report)) or coaching_payload(report)


def finish(_: Coaching, run: Run) -> Iterator[Finished]:
    parts = PARTS | {"coaching": Coaching}
    if events := gather(run, *parts.values(), GatePassed):
        report = composed(events, parts)
        yield check_current(events, run) or failing(second_gate(report)) or completed(report, run)


def completed(report: Report, run: Run) -> Finished:
    return Finished(outcome=report.outcome, result=with_excerpts(report, open_workbook(report.model, run)).to_json())


JOINS: Agent = {Checklist: compose, UnitEconomics: compose, Runway: compose, Coaching: finish}
