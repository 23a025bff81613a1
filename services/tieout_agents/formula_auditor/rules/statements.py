"""Totals and statements that must agree with each other."""

import re
from collections.abc import Hashable, Iterator

from tieout_agents.formula_auditor.rule import Flag, amount, rule
from tieout_agents.formula_auditor.subject import Subject
from tieout_agents.formula_auditor.terms import ARITHMETIC
from tieout_shared.layout import Line
from tieout_shared.periods import Period
from tieout_shared.workbook import Cell

Amounts = dict[Period, float]
Breaks = dict[Cell, tuple[Period, float, float]]
"""For each cell: its period, what it states and what is due."""

EQUITY = r"((share|stock)holders? s? ?|owners? s? ?)?(equity|funds|capital)"
TOTAL = re.compile(r"(sub ?)?total\b.*|.* total")
ASSETS = re.compile(r"total assets")
CLAIMS = re.compile(rf"(total )?(liabilities (and |& )?(total )?{EQUITY}|{EQUITY} (and |& )?liabilities|l ?& ?s?e)")
LIABILITIES = re.compile(r"total liabilities")
OWN_FUNDS = re.compile(rf"total {EQUITY}")
CASH = r"cash( (and|&) (cash )?equivalents)?( balance)?"
OPENING = re.compile(rf"(opening|beginning|starting) {CASH}|{CASH}( at)?( the)? (beginning|start)( of( the)? \w+)?")
CLOSING = re.compile(rf"(closing|ending) {CASH}|{CASH}( at)?( the)? end( of( the)? \w+)?")
HELD = re.compile(rf"{CASH}|cash (at|in) bank|cash on hand")
MOVEMENT = re.compile(rf"net (change|increase|movement)( / ?| )?(decrease )?in {CASH}|(net|total) cash flow")
CHECK = re.compile(r"((balance( sheet)?|bs|cash|control) )?check( (sum|balance|digit))?")
LONGEST_BLOCK = 30


def named(subject: Subject, label: re.Pattern[str], beside: Line | None = None) -> list[Line]:
    """The lines with such a label; if `beside` is given, those of its table, nearest first."""
    if beside:
        same = [line for line in subject.tables[beside.table] if label.fullmatch(subject.names[line])]
        return sorted(same, key=lambda line: abs(line.index - beside.index))
    return [line for line, name in subject.names.items() if label.fullmatch(name)]


def amounts(line: Line) -> Amounts:
    return {reading.period: reading.value for reading in line.readings}


def ties(one: float, other: float, rounding: float = 1) -> bool:
    """Typed statements are rounded line by line."""
    unit = 1 if one.is_integer() or max(abs(one), abs(other)) >= 1000 else 0.1 if abs(one) >= 10 else 0.01
    return abs(one - other) <= max(rounding * unit, 1e-4 * abs(one))


def breaks(line: Line, expected: Amounts, rounding: float = 1) -> tuple[Breaks, int]:
    """Where a line differs from what is expected, and in how many periods it agrees on an amount."""
    compared = [(r, expected[r.period]) for r in line.readings if r.period in expected]
    broken = {r.cell: (r.period, r.value, due) for r, due in compared if not ties(r.value, due, rounding)}
    return broken, sum(1 for r, _ in compared if r.value and r.cell not in broken)


def flagged(broken: Breaks, line: Line, other: str, fix: str, cause: Hashable = None) -> Iterator[Flag]:
    if broken:
        period, stated, due = next(iter(broken.values()))
        message = f"In {period}, “{line.label}” is {amount(stated)}, but {other} {amount(due)}."
        more = f" {len(broken)} periods differ." if len(broken) > 1 else ""
        yield Flag(list(broken), message + more, fix, cause=cause)


@rule("TIE001", "statement")
def total_foots(subject: Subject) -> Iterator[Flag]:
    """A typed total is not the sum of its lines.

    Its lines are those just above it that add up to it in most periods. The other periods are reported.
    """
    for lines in subject.tables.values():
        for number, total in enumerate(lines):
            if not TOTAL.fullmatch(subject.names[total]) or all(map(subject.workbook.shape, total.cells)):
                continue
            added: Amounts = {}
            candidates = []
            for count, line in enumerate(reversed(lines[max(number - LONGEST_BLOCK, 0) : number]), 1):
                added = added | {period: added.get(period, 0) + value for period, value in amounts(line).items()}
                candidates.append(breaks(total, added, count / 2 + 0.5) if count > 1 else ({}, 0))
            broken, agreeing = max(candidates, key=lambda found: found[1], default=({}, 0))
            if agreeing >= max(2, 2 * len(broken)):
                typed = {cell: found for cell, found in broken.items() if not subject.workbook.shape(cell)}
                yield from flagged(typed, total, "its lines add up to", "Replace the typed total with a sum.")


@rule("TIE002", "statement")
def balance_sheet_balances(subject: Subject) -> Iterator[Flag]:
    """Total assets do not equal liabilities and equity.

    Some movement reaches one side of the balance sheet and not the other.
    """
    for assets in named(subject, ASSETS):
        fix = "Find the movement that is booked on one side only; start where the difference first appears."
        yield from flagged(imbalance(subject, assets), assets, "liabilities and equity are", fix, assets.cells[0][:2])


def imbalance(subject: Subject, assets: Line) -> Breaks:
    both, debts, funds = (named(subject, label, assets)[:1] for label in (CLAIMS, LIABILITIES, OWN_FUNDS))
    sides = [amounts(line) for line in both]
    if debts and funds and not both:
        owed, own = amounts(debts[0]), amounts(funds[0])
        # Some statements count equity among the liabilities.
        sides = [{period: owed[period] + own[period] for period in owed.keys() & own.keys()}, owed]
    sides += [{period: -value for period, value in side.items()} for side in sides]
    return min((breaks(assets, side, 2)[0] for side in sides), key=len, default={})


@rule("TIE003", "statement")
def cash_rolls_forward(subject: Subject) -> Iterator[Flag]:
    """Cash does not roll forward.

    Each period opens with the cash that the period before closed with, and closes with that plus its net cash flow.
    """
    for opening in named(subject, OPENING):
        for closing in named(subject, CLOSING, opening)[:1]:
            carried = {p._replace(start=p.start + p.length): value for p, value in amounts(closing).items()}
            fix = "Link each opening balance to the closing balance before it."
            yield from flagged(breaks(opening, carried)[0], opening, "the period before closed at", fix)
            for movement in named(subject, MOVEMENT, closing)[:1]:
                start, flows = amounts(opening), amounts(movement)
                broken, agreeing = breaks(closing, {p: start[p] + flows[p] for p in start.keys() & flows.keys()}, 2)
                # Funding, or exchange differences, may have a line of their own between the two.
                places = sorted(line.index for line in (opening, movement, closing))
                if agreeing > len(broken) and places[2] - places[0] == 2:
                    fix = "Compute closing cash as opening cash plus the net cash flow."
                    yield from flagged(broken, closing, "opening cash and the net flow come to", fix)


@rule("TIE004", "statement")
def cash_agrees(subject: Subject) -> Iterator[Flag]:
    """Cash on the balance sheet is not the closing cash of the cash flow statement."""
    closings = named(subject, CLOSING)
    for assets in named(subject, ASSETS):
        for held in [line for line in named(subject, HELD, assets) if line.index < assets.index][:1]:
            compared = []
            for closing in closings:
                factor = closing.table.scale / held.table.scale
                broken, agreeing = breaks(held, {p: value * factor for p, value in amounts(closing).items()}, 2)
                compared += [(len(broken) / (len(broken) + agreeing), broken, closing)] if broken or agreeing else []
            if compared:
                _, broken, closing = min(compared, key=lambda found: found[0])
                other = f"“{closing.label}” on {closing.table.sheet.name} is"
                yield from flagged(broken, held, other, "Link the balance sheet's cash to the cash flow statement.")


@rule("TIE005", "statement")
def years_equal_months(subject: Subject) -> Iterator[Flag]:
    """A year's figure is not the sum of its months or quarters.

    The two lines have the same label and agree in most years. The other years are reported.
    """
    if len({table.axis.length for table in subject.tables}) < 2:
        return
    namesakes: dict[str, list[Line]] = {}
    for line, name in subject.names.items():
        namesakes.setdefault(name, []).append(line)
    for lines in namesakes.values():
        # A label that a table uses twice names no one line, and ratios do not add up.
        if len({line.table for line in lines}) < len(lines) or len(lines) > LONGEST_BLOCK or "%" in lines[0].label:
            continue
        finer = [line for line in lines if line.table.axis.length < 12]
        for coarse in (line for line in lines if finer and line.table.axis.length == 12):
            verdicts = (breaks(coarse, yearly(fine, coarse), 6 / fine.table.axis.length) for fine in finer)
            broken, agreeing = max(verdicts, key=lambda found: found[1])
            if agreeing >= max(len(broken), 2):
                cause = (coarse.table, *(period for period, _, _ in broken.values()))
                yield from flagged(broken, coarse, "its periods add up to", "Sum the periods of that year.", cause)


def yearly(fine: Line, coarse: Line) -> Amounts:
    """Only whole years."""
    values, step = amounts(fine), fine.table.axis.length
    years = {
        year: [values.get(year._replace(start=start, length=step)) for start in range(year.start, year.end + 1, step)]
        for year in amounts(coarse)
    }
    factor = fine.table.scale / coarse.table.scale
    return {year: factor * sum(filter(None, parts)) for year, parts in years.items() if None not in parts}


@rule("TIE006", "statement")
def own_check_fails(subject: Subject) -> Iterator[Flag]:
    """The model's own check line shows a difference.

    The line is labelled as a check and subtracts one figure from another, so it should be zero.
    """
    for line in named(subject, CHECK):
        shapes = set(map(subject.workbook.shape, line.cells))
        if all(shape and "-" in shape.skeleton and shape.functions <= ARITHMETIC for shape in shapes):
            broken = {r.cell: (r.period, r.value, 0.0) for r in line.readings if abs(r.value) > 2}
            # A balance sheet that is out has its finding already.
            if any(line.table is assets.table and imbalance(subject, assets) for assets in named(subject, ASSETS)):
                continue
            yield from flagged(broken, line, "it should be", "Trace the difference from the first period that has it.")
