"""Runs the rules, recalculates once for every fix and assumption, and ranks what was found."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple, get_args

from tieout_agents.formula_auditor.outputs import Gauge, doubt_notes, impact_between
from tieout_agents.formula_auditor.rule import Flag, Rule
from tieout_agents.formula_auditor.rules import FORMULA_RULES, RECALCULATION_RULES
from tieout_agents.formula_auditor.sensitivity import Candidates, candidates, sensitivity_of
from tieout_agents.formula_auditor.subject import Subject
from tieout_contracts.findings import Finding, Severity
from tieout_contracts.stress import Impact, Sensitivity
from tieout_shared.workbook import Cell
from tieout_shared.workbook.recalculation import NotRecalculated, recalculate

MOST_REPAIRS = 25
SEVERITIES = get_args(Severity)


class Raised(NamedTuple):
    rule: Rule[Any]
    flag: Flag


class Audit(NamedTuple):
    findings: tuple[Finding, ...]
    sensitivity: Sensitivity | None
    notes: tuple[str, ...]


def audit(gauge: Gauge, *, stress: bool, wanted: Callable[[str], bool] = lambda code: True) -> Audit:
    subject = gauge.subject
    # Every rule runs, so that ignoring one does not hand its cells to the next.
    every = distinct(Raised(rule, flag) for rule in FORMULA_RULES for flag in merged(rule.check(subject)))
    raised = sorted((r for r in every if wanted(r.rule.code)), key=lambda r: SEVERITIES.index(r.flag.severity))
    repairable = [n for n, (_, flag) in enumerate(raised) if any(cell in gauge.feeds for cell in flag.repair)]
    repaired, assumptions = repairable[:MOST_REPAIRS], candidates(gauge) if stress else Candidates([], False)
    trials = [*(raised[number].flag.repair for number in repaired), *assumptions.trials]
    try:
        recalculation = recalculate(subject.workbook, gauge.as_of, gauge.watched, trials)
    except NotRecalculated as reason:
        unchecked = "Cycles, stale results and the effect of changes" if subject.workbook.has_formulas else "Formulas"
        note = f"{reason} {unchecked} were not checked."
        # A review shows the reader's notes, which may say this already.
        said = any(known.startswith("Formulas") for known in subject.workbook.notes)
        return Audit(ranked(subject, raised, {}), Sensitivity(note=None if said else note) if stress else None, (note,))
    doubts, impacts = gauge.doubts(recalculation), {}
    for number, values in zip(repaired, recalculation.trials, strict=False):
        if (moves := gauge.moves(values)) is not None and any(after := gauge.after(moves, doubts)):
            impacts[number] = impact_between(gauge.base, after)
    for rule in (rule for rule in RECALCULATION_RULES if wanted(rule.code)):
        raised += [Raised(rule, flag) for flag in merged(rule.check(subject, recalculation))]
    notes = doubt_notes(doubts)
    if len(repairable) > MOST_REPAIRS:
        notes.append(f"The effect of a fix was worked out for {MOST_REPAIRS} of {len(repairable)} findings.")
    results = recalculation.trials[len(repaired) :]
    sensitivity = sensitivity_of(gauge, assumptions, results, doubts) if stress else None
    return Audit(ranked(subject, raised, impacts), sensitivity, tuple(notes))


def merged(flags: Iterable[Flag]) -> Iterator[Flag]:
    """One cause is one finding."""
    causes: dict[Hashable, list[Flag]] = {}
    for number, flag in enumerate(flags):
        causes.setdefault(number if flag.cause is None else (flag.cause,), []).append(flag)
    for same in causes.values():
        first = same[0]
        yield replace(
            first,
            cells=list(dict.fromkeys(cell for flag in same for cell in flag.cells)),
            repair={cell: content for flag in same for cell, content in flag.repair.items()},
            # A departure that recurs may be meant.
            severity="warning" if len(same) > 1 and first.repair and first.severity == "error" else first.severity,
        )


def distinct(raised: Iterable[Raised]) -> Iterator[Raised]:
    """A wrong formula or a typed number is reported by the first rule that sees it."""
    taken: set[Cell] = set()
    for one in raised:
        if one.rule.category not in ("formula", "hardcode"):
            yield one
        elif taken.isdisjoint(one.flag.cells) or (one.rule.code.startswith("SUM") and not taken >= {*one.flag.cells}):
            taken.update(one.flag.cells)
            yield one


def ranked(subject: Subject, raised: list[Raised], impacts: dict[int, Impact]) -> tuple[Finding, ...]:
    findings = (
        Finding(
            code=rule.code,
            category=rule.category,
            severity=flag.severity,
            cells=tuple(map(str, flag.cells)),
            message=flag.message,
            fix=flag.fix,
            label=subject.label(flag.cells[0]),
            formula=subject.workbook.formula(flag.cells[0]),
            reaches=tuple(name for name, feeds in subject.feeds.items() if any(cell in feeds for cell in flag.cells)),
            impact=impacts.get(number),
        )
        for number, (rule, flag) in enumerate(raised)
    )
    return tuple(sorted(findings, key=rank))


def rank(finding: Finding) -> tuple[bool, float, int, bool]:
    impact = finding.impact or Impact()
    at_stake = max((abs(change.amount) for change in (impact.revenue, impact.closing_cash) if change), default=0)
    return not finding.blocks, -round(at_stake, 2), SEVERITIES.index(finding.severity), not finding.reaches
