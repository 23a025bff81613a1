"""STRUCT: how the workbook is built."""

import re
from collections import Counter
from datetime import date

from tieout_agents.checklist.check import Scope, Verdict, ask, graded, item, shown, through_formulas
from tieout_agents.checklist.found import Labelled
from tieout_agents.checklist.model import Model
from tieout_contracts.audits.review import DeckFigure
from tieout_shared.display import number, percent, plural
from tieout_shared.workbook import Cell

INPUT_SHEET = re.compile(
    r"assum|input|driver|param|setting|hiring|headcount|actuals|annahm|supuest|premiss|hypoth|treiber|前提|data\b|raw\b|clean\b",
    re.I,
)
SUMMARY_SHEET = re.compile(
    r"summary|dashboard|overview|kpi|metrics|cover|contents|read ?me|instruct|resum|übersicht|anleitung", re.I
)
DEFAULT_NAME = re.compile(r"(sheet|tabelle|hoja|feuil|foglio|planilha|лист|シート) ?\d*", re.I)


@item("STRUCT_01", "Inputs isolated", "Move every typed assumption to one input sheet, and refer to it from there.")
def inputs_isolated(model: Model) -> Verdict:
    """Pass: 80% of the typed numbers that feed revenue or cash are actuals or on a sheet named for inputs or data.

    Warn: 50%, counting those under a heading for assumptions too.
    """
    typed = model.typed_numbers
    if not model.workbook.has_formulas or not typed:
        return ask("No formulas lead from assumptions to revenue or cash. Does the working model keep inputs apart?")
    apart = set(filter(INPUT_SHEET.search, model.workbook.sheets))
    # Actuals are typed by nature, in whichever line of their periods.
    starts = (Cell.parse(point.cell or "") for series in model.series.values() for point in series.points[:1])
    tables = {line.table for cell in starts if cell for line, _ in model.layout.locate(cell)}
    history = {(table.sheet.name, table.transposed, at + 1) for table in tables for at in table.actual}

    def is_actual(cell: Cell) -> bool:
        return (cell.sheet, False, cell.column) in history or (cell.sheet, True, cell.row) in history

    stray = sorted(cell for cell in typed if cell.sheet not in apart and not is_actual(cell))
    share = 1 - len(stray) / len(typed)
    evidence = (
        f"{percent(share)} of the {len(typed):,} typed numbers behind the forecast are actuals or on input sheets."
    )
    if not stray:
        return graded(True, True, evidence, sorted(typed)[:1])
    blocks = {cell.sheet: cell.row for cell in sorted(model.mentions("input_block").cells, reverse=True)}
    in_blocks = sum(cell.row > blocks.get(cell.sheet, cell.row) for cell in stray)
    sheet, count = Counter(cell.sheet for cell in stray).most_common(1)[0]
    evidence += f" The rest are on “{sheet}”" if count == len(stray) else f" “{sheet}” holds {count:,} of the rest"
    evidence += f"; a heading for assumptions covers {in_blocks:,}." if in_blocks else "."
    rows = {cell.row: cell for cell in reversed(stray) if cell.sheet == sheet}
    return graded(share >= 0.8, share + in_blocks / len(typed) >= 0.5, evidence, sorted(rows.values()))


@item("STRUCT_02", "Navigation", "Put a summary sheet first, and name every sheet for what it holds.")
def navigation(model: Model) -> Verdict:
    """Pass: A summary is among the first three sheets, no sheet has a default name, and there are at most 20.

    Warn: Two of those.
    """
    names = [name for name, sheet in model.workbook.sheets.items() if not sheet.hidden]
    summary, unnamed = next(filter(SUMMARY_SHEET.search, names), None), list(filter(DEFAULT_NAME.fullmatch, names))
    met = (summary in names[:3]) + (not unnamed) + (len(names) <= 20)
    lead = f"“{summary}” gives an overview" if summary else "No sheet is named as a summary"
    lead += ", but is not among the first three sheets" * (summary in names[3:])
    evidence = f"{lead}; the workbook has {plural(len(names), 'sheet')}{', which is over 20' * (len(names) > 20)}."
    evidence += f" Still unnamed: {', '.join(unnamed[:3])}{'…' * (len(unnamed) > 3)}." * bool(unnamed)
    return graded(met == 3, met == 2, evidence)


@item("STRUCT_03", "Actuals split", "Add a row that marks each period Actual or Forecast.")
def actuals_split(model: Model) -> Verdict:
    """Pass: Actuals are marked, or there are none.

    Warn: Revenue is typed for three periods or more and computed after them, unmarked.
    """
    actual = next((points for s in model.series.values() if (points := [p for p in s.points if p.actual])), None)
    if actual:
        return graded(True, True, f"Actuals are marked, up to {actual[-1].period}.", filter(None, [actual[-1].cell]))
    cells = model.cells("revenue")
    first_formula = next((n for n, cell in enumerate(cells) if model.workbook.shape(cell)), 0)
    if first_formula >= 3:
        evidence = (
            f"Revenue is typed up to {cells[first_formula - 1]} and computed after it, but nothing marks actuals."
        )
        return graded(False, True, evidence, cells[first_formula - 1 : first_formula + 1])
    return graded(True, True, "No period is marked as actual, so the model is read as all forecast.")


@item("STRUCT_04", "Scenarios", "Add base, upside and downside cases, chosen by one selector cell.")
def scenarios(model: Model) -> Verdict:
    """Pass: Three cases are named, and a selector feeds revenue or cash.

    Warn: Two cases, or a sensitivity table.
    """
    selector, table = model.mentions("scenario_selector"), model.mentions("sensitivity")

    def drives(label: Labelled) -> bool:
        sheet, row, column = label.cells[0]
        beside = [*(Cell(sheet, row, column + step) for step in (1, 2, 3)), Cell(sheet, row + 1, column)]
        return any(cell in model.feeding(series) for cell in beside for series in ("cash", "revenue"))

    # “Low” or “Best” alone names a case only in a model that speaks of scenarios.
    named = (model.texts.hits("case_words") if selector else {}) | model.texts.hits("cases")
    cases = list(dict.fromkeys(named.values()))
    live = selector.where(drives, ", but no cell beside it drives the forecast" if model.workbook.has_formulas else "")
    note = f"Cases named: {', '.join(cases[:5])}." if cases else "No base, upside or downside case is named."
    found = [live, table] if table else [live]
    return through_formulas(model, shown(live and len(cases) >= 3, len(cases) >= 2 or table, *found, note=note))


@item(
    "STRUCT_05",
    "Deck agreement",
    "Take the deck's figures from the model.",
    Scope("with a deck", lambda m: m.dossier.deck is not None),
)
def deck_agreement(model: Model) -> Verdict:
    """Pass: Shared figures are within 2%, or agree in a data room's review.

    Warn: Within 10%, or no figure is shared.
    """
    gaps = [(gap_of(figure), figure) for figure in model.dossier.deck or ()]
    if not gaps:
        return ask("No figure in the deck could be matched to the model. Do they agree?")
    gap, worst = max(gaps, key=lambda pair: pair[0])
    shared = plural(len(gaps), "shared figure")
    evidence = f"Of {shared}, the furthest is “{worst.text}”, against {number(worst.found)} in the model."
    return graded(gap <= 0.02, gap <= 0.10, evidence, filter(None, [worst.cell]))


def gap_of(figure: DeckFigure) -> float:
    """A data room's own verdict allows for rounding, and knows a forecast that is given as achieved."""
    gap = abs(figure.claimed - figure.found) / (abs(figure.found) or 1e-9)
    if figure.agrees is None:
        return gap
    return 0 if figure.agrees else gap if gap > 0.02 else 1


@item("STRUCT_06", "Version", "Put a version and a date on the first sheet.")
def version(model: Model) -> Verdict:
    """Pass: A version and a date of issue are mentioned.

    Warn: Either.
    """

    def heads_one_date(label: Labelled) -> bool:
        sheet, row, column = label.cells[0]
        return [isinstance(model.workbook.value(Cell(sheet, row, column + n)), date) for n in (1, 2)] == [True, False]

    numbered, dated = model.mentions("version"), model.mentions("dated")
    dated = dated or model.mentions("date").where(heads_one_date) or dated
    return shown(numbered and dated, numbered or dated, numbered, dated)


@item("STRUCT_07", "Monthly horizon", "Forecast month by month for two years (one at pre-seed).")
def monthly_horizon(model: Model) -> Verdict:
    """Pass: 24 forecast months, month by month (12 at pre-seed).

    Warn: Half of that, or all of it by quarter.
    """
    timeline, wanted = model.timeline, 12 if model.position.stage == "pre-seed" else 24
    ahead = timeline.last + 1 - model.first_planned
    monthly, cells = timeline.step == 1, model.cells("revenue") or model.cells("cash")
    grain = model.dossier.inputs.periodicity or "undated"
    evidence = (
        f"The forecast is {grain} and covers {ahead} months; at this stage, investors expect {wanted}, month by month."
    )
    enough = (monthly and ahead >= wanted / 2) or (timeline.step == 3 and ahead >= wanted)
    return graded(monthly and ahead >= wanted, enough, evidence, cells[:1] + cells[-1:])


@item("STRUCT_08", "Integrity", "Repair the cells listed under formula findings.")
def integrity(model: Model) -> Verdict:
    """Pass: The formula audit finds no error.

    Warn: No error moves revenue or cash.
    """
    defects = [finding for finding in model.dossier.findings if finding.severity == "error"]
    if not defects:
        if not model.workbook.has_formulas:
            return ask("The file has no formulas to audit. Can you send the working model?")
        return graded(True, True, "The formula audit found no error.")
    worst = next((finding for finding in defects if finding.blocks), defects[0])
    reach = f"reaches {' and '.join(worst.reaches)}" if worst.blocks else "moves neither revenue nor cash"
    evidence = f"The worst of {len(defects)} formula errors" if defects[1:] else "One formula error"
    evidence += f", at {worst.cells[0]}, {reach}. {worst.message}"
    return graded(False, not worst.blocks, evidence, (finding.cells[0] for finding in (worst, *defects)))
