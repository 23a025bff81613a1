"""What changed between two versions of a model. A formula that only moved with its rows has not changed."""

from collections.abc import Iterator, Mapping
from datetime import date
from itertools import chain, groupby, islice
from typing import Literal

from tieout_agents.formula_auditor.alignment import SheetPair, paired_sheets
from tieout_agents.formula_auditor.outputs import Gauge, impact_between
from tieout_agents.formula_auditor.subject import Subject
from tieout_contracts.audits.diff import DiffResult, Edit
from tieout_shared.workbook import Cell, Error, Sheet, Value
from tieout_shared.workbook.address import MAX_COLUMN, MAX_ROW, Area, column_letters
from tieout_shared.workbook.shapes import Shape

Content = Shape | Value
Pairs = Mapping[str, SheetPair]

MOST_EDITS = 5000


def compare(old: Gauge, new: Gauge) -> DiffResult:
    before, after = old.subject, new.subject
    pairs = {pair.old.name: pair for pair in paired_sheets(before.workbook, after.workbook)}
    found = chain(
        sheet_edits(before, after, pairs),
        *(chain(line_edits(pair), cell_edits(after, pair, pairs)) for pair in pairs.values()),
    )
    edits, notes = list(islice(found, MOST_EDITS + 1)), []
    if len(edits) > MOST_EDITS:
        notes.append(f"Only the first {MOST_EDITS:,} changes are listed.")
    if before.workbook.has_formulas != after.workbook.has_formulas:
        notes.append("Only one of the files holds formulas that we can read.")
    if periods(before) != periods(after):
        notes.append(f"The old version covers {periods(before)} and the new {periods(after)}, so totals differ.")
    impact = impact_between(old.base, new.base)
    return DiffResult(
        currency=after.inputs.currency, edits=tuple(edits[:MOST_EDITS]), impact=impact, notes=tuple(notes)
    )


def periods(subject: Subject) -> str:
    series = subject.inputs.series.get("revenue") or subject.inputs.series.get("cash")
    return f"{series.points[0].period} to {series.points[-1].period}" if series else "no periods that we found"


def sheet_edits(old: Subject, new: Subject, pairs: Pairs) -> Iterator[Edit]:
    kept = {pair.new.name: name for name, pair in pairs.items()}
    yield from (Edit(kind="removed", where=name, label="sheet") for name in old.workbook.sheets if name not in pairs)
    yield from (Edit(kind="added", where=name, label="sheet") for name in new.workbook.sheets if name not in kept)
    for name in (name for name, former in kept.items() if name != former):
        yield Edit(kind="text", where=name, label="sheet", before=kept[name], after=name)


def line_edits(pair: SheetPair) -> Iterator[Edit]:
    sides: tuple[tuple[Literal["added", "removed"], Sheet, list[int], list[int]], ...] = (
        ("removed", pair.old, pair.rows.removed, pair.columns.removed),
        ("added", pair.new, pair.rows.added, pair.columns.added),
    )
    for kind, sheet, rows, columns in sides:
        lines = [(f"{row}:{row}", sheet.rows[row - 1]) for row in rows]
        lines += [(":".join([column_letters(at)] * 2), [values[at - 1] for values in sheet.rows]) for at in columns]
        for place, values in lines:
            if filled := [value for value in values if value is not None]:
                label = next((value for value in filled if isinstance(value, str | date)), None)
                yield Edit(kind=kind, where=f"{sheet.name}!{place}", label=written(label, 0, 0))


def contents(sheet: Sheet, row: int) -> list[Content]:
    found: list[Content] = list(sheet.rows[row - 1])
    for run in sheet.copies.get(row, ()):
        found[run.first - 1 : run.last] = [run.shape] * (run.last - run.first + 1)
    return found + [None] * (sheet.width - len(found))


def cell_edits(new: Subject, pair: SheetPair, pairs: Pairs) -> Iterator[Edit]:
    for old_row, row in pair.rows.pairs.items():
        before, after = contents(pair.old, old_row), contents(pair.new, row)
        columns = pair.columns.pairs.items()
        for (was, now), group in groupby(columns, key=lambda at: (before[at[0] - 1], after[at[1] - 1])):
            places = list(group)
            if isinstance(was, Shape) and isinstance(now, Shape):
                # Copies that agree at both ends agree in between.
                ends = (
                    (Cell(pair.old.name, old_row, a), Cell(pair.new.name, row, b)) for a, b in {places[0], places[-1]}
                )
                if all(is_same(was, now, *cells, pairs) for cells in ends):
                    continue
            elif was == now:
                continue
            (old_column, first), last = places[0], places[-1][1]
            yield Edit(
                kind=kind_of(was, now),
                where=str(Area(pair.new.name, row, first, row, last)),
                label=new.label(Cell(pair.new.name, row, first)),
                before=written(was, old_row, old_column),
                after=written(now, row, first),
            )


def is_same(was: Shape, now: Shape, old_cell: Cell, new_cell: Cell, pairs: Pairs) -> bool:
    """Whether the old formula, carried through the inserted and deleted lines, reads what the new one reads."""
    return was.skeleton == now.skeleton and all(
        is_carried(old.area(*old_cell), new.area(*new_cell), pairs)
        for old, new in zip(was.references, now.references, strict=True)
    )


def is_carried(old: Area, new: Area, pairs: Pairs) -> bool:
    if not (pair := pairs.get(old.sheet)):
        return old == new
    rows, columns = pair.rows.spans(old.top, old.bottom), pair.columns.spans(old.left, old.right)
    # A whole row or column starts at 1 whatever is inserted before it.
    rows |= {(1, MAX_ROW)} & {(old.top, old.bottom)}
    columns |= {(1, MAX_COLUMN)} & {(old.left, old.right)}
    return new.sheet == pair.new.name and (new.top, new.bottom) in rows and (new.left, new.right) in columns


def kind_of(*sides: Content) -> Literal["formula", "assumption", "text"]:
    if any(isinstance(side, Shape) for side in sides):
        return "formula"
    return "assumption" if any(isinstance(side, float | bool | date) for side in sides) else "text"


def written(content: Content, row: int, column: int) -> str | None:
    if isinstance(content, Shape):
        return content.text(row, column)
    if isinstance(content, float):
        return f"{content:.15g}"
    return content.text if isinstance(content, Error) else None if content is None else str(content)
