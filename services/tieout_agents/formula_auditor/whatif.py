"""Sets the cells that the caller names, and reports what the model's own formulas make of it."""

from tieout_agents.formula_auditor.audit import audit
from tieout_agents.formula_auditor.outputs import Gauge, doubt_about, doubt_notes, impact_between
from tieout_agents.formula_auditor.subject import Subject
from tieout_contracts.audits.whatif import CellChange, WhatifRequest, WhatifResult
from tieout_contracts.base import Refusal
from tieout_shared.workbook import Cell, Workbook
from tieout_shared.workbook.address import MAX_COLUMN, MAX_ROW
from tieout_shared.workbook.recalculation import NotRecalculated, recalculate


def what_if(gauge: Gauge, request: WhatifRequest) -> tuple[WhatifResult, bool]:
    """The result, and whether it answers all that was asked."""
    subject, workbook, currency = gauge.subject, gauge.subject.workbook, gauge.subject.inputs.currency
    if not request.set:
        if request.watch:
            raise Refusal("A cell can be watched only while another is set.")
        sensitivity = audit(gauge, stress=True, wanted=lambda code: False).sensitivity
        return WhatifResult(currency=currency, sensitivity=sensitivity), bool(sensitivity and sensitivity.drivers)
    changes = {number_at(workbook, address): value for address, value in request.set.items()}
    watched = [number_at(workbook, address) for address in request.watch]
    if not gauge.watched and not watched:
        raise Refusal(f"No revenue or cash line was found in {workbook.name}. Name the cells to report with --watch.")
    try:
        recalculation = recalculate(workbook, gauge.as_of, [*gauge.watched, *watched], [changes])
    except NotRecalculated as reason:
        raise Refusal(str(reason)) from reason
    [values], doubts = recalculation.trials, gauge.doubts(recalculation)
    moves, gaps, seen = gauge.moves(values), doubt_notes(doubts), []
    if moves is None:
        gaps.append("With these values, the model's formulas give errors in place of revenue or cash.")
    for cell, after in zip(watched, (values or [])[len(gauge.watched) :], strict=False):
        if isinstance(after, float) and not (doubt := doubt_about(workbook, [cell], recalculation)):
            seen.append(change_in(subject, cell, after))
        else:
            gaps.append(f"{cell} is left out: {doubt if isinstance(after, float) else 'it gives no number'}.")
    remarks = [f"{cell} holds a formula, which the value replaces." for cell in changes if workbook.shape(cell)]
    if moves == {} and gauge.watched and not doubts:
        remarks.append("Neither revenue nor cash moves with this change.")
    result = WhatifResult(
        currency=currency,
        set=tuple(change_in(subject, cell, value) for cell, value in changes.items()),
        watched=tuple(seen),
        impact=None if moves is None else impact_between(gauge.base, gauge.after(moves, doubts)),
        notes=(*gaps, *remarks),
    )
    return result, not gaps


def change_in(subject: Subject, cell: Cell, after: float) -> CellChange:
    return CellChange(cell=str(cell), label=subject.label(cell), before=subject.number(cell), after=after)


def number_at(workbook: Workbook, address: str) -> Cell:
    """An address as a spreadsheet takes it, in any case and with or without quotes; or a defined name."""
    title, _, place = address.strip().rpartition("!")
    title = title[1:-1].replace("''", "'") if title.startswith("'") and title.endswith("'") else title
    sheet = next((name for name in workbook.sheets if name.casefold() == title.casefold()), None)
    named = [Cell(*area[:3]) for area in workbook.names.get(address.casefold(), ()) if area.size == 1]
    cell = named[0] if len(named) == 1 else Cell.parse(f"{sheet}!{place.upper()}") if sheet else None
    if not cell or cell.sheet not in workbook.sheets or cell.row > MAX_ROW or cell.column > MAX_COLUMN:
        sheets = ", ".join(workbook.sheets)
        raise Refusal(f"“{address}” is not a cell of {workbook.name}. Write it as Sheet!B4; the sheets are {sheets}.")
    if not isinstance(workbook.value(cell), float | None):
        raise Refusal(f"{cell} does not hold a number.")
    return cell
