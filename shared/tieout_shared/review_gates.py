"""The two gates on a composed review, and the payload that the coach writes from. Each gate returns its faults."""

import math
import re
from collections import Counter
from collections.abc import Iterable

from tieout_contracts.analyses import Item
from tieout_contracts.audits.review import CoachingPayload, MetricBrief, Report
from tieout_shared.display import months, quantity

CHECKLIST_ITEMS, PAYLOAD_ITEMS = 46, 30
NUMBER = re.compile(r"(?<![\w.])(\d+(?:,\d{3})*(?:\.\d+)?)(\s?(?:%|[KMBkmb]\b|thousand|million|billion))?")
FIRST = ("CASH_24", "STRUCT_08", "CASH_23", "UNIT_15", "UNIT_16", "UNIT_11", "UNIT_10", "UNIT_14", "METRIC_34")
"""What costs a founder most, in order. Other items follow in the checklist's order."""
SUMMING_UP = "OVERALL_45"
"""It only repeats three other items, so it comes last."""


def first_gate(report: Report) -> list[str]:
    checklist, economics, runway, position = report.checklist, report.unit_economics, report.runway, report.position
    if not report.gate.is_clear or not position:
        return ["Gate 1: the stop gate is not clear."]
    if not (checklist and economics and runway):
        return ["STALE_ARTIFACT: an analysis is missing."]
    stamp = report.stamp()
    parts = {"checklist": checklist, "unit_economics": economics, "runway": runway, "coach": report.coaching}
    faults = [
        f"STALE_ARTIFACT: the result of {name} belongs to another run or to other inputs."
        for name, part in parts.items()
        if part and part.stamp != stamp
    ]
    evidenced = {item.id for item in checklist.items if item.evidence.strip()}
    if not len(evidenced) == len(checklist.items) == CHECKLIST_ITEMS:
        faults.append(f"Gate 1: checklist gave {len(evidenced)} distinct items with evidence, not {CHECKLIST_ITEMS}.")
    if not math.isclose(checklist.score_pct, score(checklist.items) or 0, abs_tol=0.01):
        faults.append("Gate 1: the checklist's score is not that of its items.")
    if sum(metric.value is not None for metric in economics.metrics) < 2 and not economics.shortfall:
        faults.append("Gate 1: unit_economics gave fewer than two metrics, and declared no shortfall.")
    if not runway.scenarios and not runway.shortfall:
        faults.append("Gate 1: runway gave no scenario, and declared no shortfall.")
    if runway.opening_cash != position.opening_cash:
        faults.append("Gate 1: the runway does not start from the cash in the inputs.")
    return faults


def second_gate(report: Report) -> list[str]:
    if faults := first_gate(report):
        return faults
    if not report.coaching or not report.coaching.headline.strip():
        return ["Gate 2: coach gave no commentary with a headline."]
    invented = untraced_numbers(report.coaching.sentences(), coaching_payload(report))
    return [f"Gate 2: coach quoted {', '.join(invented)}, which its payload does not hold."] if invented else []


def score(items: Iterable[Item]) -> float | None:
    points = [{"pass": 1, "warn": 0.5, "fail": 0}[item.status] for item in items if item.status != "not_applicable"]
    return round(100 * sum(points) / len(points), 1) if points else None


def by_priority(items: Iterable[Item]) -> list[Item]:
    """Failed items, then warned ones."""
    return sorted(
        (item for item in items if item.status in ("fail", "warn")),
        key=lambda item: (
            item.id == SUMMING_UP,
            item.status != "fail",
            item.needs_answer,
            (*FIRST, item.id).index(item.id),
        ),
    )


def coaching_payload(report: Report) -> CoachingPayload:
    checklist, economics, runway, position = report.checklist, report.unit_economics, report.runway, report.position
    assert checklist and economics and runway and position, "gate 1 comes first"
    open_items = by_priority(checklist.items)
    return CoachingPayload(
        stamp=checklist.stamp,
        company=position.company.name or "The company",
        basis=position.basis,
        score_pct=checklist.score_pct,
        overall=checklist.overall,
        counts=Counter(item.status for item in checklist.items),
        items=tuple(item.model_copy(update={"cells": item.cells[:3]}) for item in open_items[:PAYLOAD_ITEMS]),
        items_dropped=len(open_items[PAYLOAD_ITEMS:]),
        passed=tuple(item.title for item in checklist.items if item.status == "pass"),
        warning_codes=tuple(dict.fromkeys(issue.code for issue in report.gate.issues)),
        metrics=tuple(
            MetricBrief(name=m.name, title=m.title, value=quantity(m.value, m.unit, position.currency), rating=m.rating)
            for m in economics.metrics
            if m.value is not None
        ),
        planning_runway=months(runway.planning_months) if runway.risk else None,
        blocking_errors=sum(finding.blocks for finding in report.findings),
        deck_findings=report.deck_findings,
        runways={case.name: months(case.months) for case in runway.scenarios},
        shortfalls=tuple(
            dict.fromkeys(
                f"{gap.lacks} (supply {gap.supply_with})" for gap in (*runway.shortfall, *economics.shortfall)
            )
        ),
    )


def numbers_in(text: str) -> dict[tuple[float, str], str]:
    """Each number with its unit, so that 12% does not vouch for 12M."""
    return {(float(n[1].replace(",", "")), (n[2] or "").strip()[:1].lower()): n[0] for n in NUMBER.finditer(text)}


def untraced_numbers(sentences: Iterable[str], payload: CoachingPayload) -> list[str]:
    content = payload.model_dump_json(exclude={"stamp": True, "schema_version": True})
    known = numbers_in(f"{content} {payload.score_pct}%".replace("\\n", " ").replace("\\t", " "))
    return [written for number, written in numbers_in(" ".join(sentences)).items() if number not in known]
