"""Drives formualizer. It runs in an isolated child, so what goes in and comes out is plain data."""

import zipfile
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, date, datetime, time
from io import BytesIO
from typing import Any, NamedTuple

import formualizer
lazy from lxml import etree

from tieout_shared.workbook.address import Area, Cell, column_letters
from tieout_shared.workbook.model import Error, Value
lazy from tieout_shared.workbook.xlsx import Package

Content = float | str | None
"""A number, a formula with its `=`, or nothing."""
Trial = Mapping[Cell, Content]

ERRORS = {"Div": "#DIV/0!", "Na": "#N/A", "Name": "#NAME?"}

ahead: dict[tuple[bytes, date], formualizer.Workbook] = {}


class EngineFailure(Exception):
    """The engine could not load or evaluate the workbook."""


class Job(NamedTuple):
    xlsx: bytes
    today: date
    parts: Mapping[str, str]
    """Each sheet's file in the package."""
    rewritten: Mapping[Cell, str | None]
    """Formulas to spell out before loading. None leaves the saved result in place of the formula."""
    areas: Sequence[Area]
    """Read after the unchanged recalculation."""
    watched: Sequence[Cell]
    """Read after each trial."""
    trials: Sequence[Trial]
    originals: Trial


class Results(NamedTuple):
    grids: list[list[list[Value]]]
    circular: bool
    trials: list[list[Value] | None]
    """None for a trial that the engine could not evaluate."""


def unknown_functions(names: Iterable[str]) -> set[str]:
    """The engine lets IFERROR swallow a function that it lacks, so each is tried on its own."""
    probe = formualizer.Workbook(config=configuration())
    probe.add_sheet("probe")

    def unknown(name: str) -> bool:
        try:
            probe.set_formula("probe", 1, 1, f"={name}(1)")
            return bool(plain(probe.evaluate_cell("probe", 1, 1)) == Error("#NAME?"))
        except Exception:
            return True

    return set(filter(unknown, names))


def calculate(job: Job) -> Results:
    book = evaluated(job)
    circular = book.last_cycle_telemetry().live_cycles_witnessed > 0
    grids = [
        [plain_row(row) for row in book.sheet(area.sheet).get_values(formualizer.RangeAddress(*area))]
        for area in job.areas
    ]
    outcomes = []
    for previous, trial in zip([{}, *job.trials], job.trials, strict=False):
        try:
            enter(book, {cell: job.originals[cell] for cell in previous if cell not in trial})
        except RuntimeError:
            # The engine loads a formula that refers to itself, but does not let one be entered.
            book = evaluated(job)
        outcomes.append(tried(book, trial, job.watched))
    return Results(grids, circular, outcomes)


def loaded(content: bytes, today: date) -> formualizer.Workbook:
    book = formualizer.Workbook.from_bytes(content, config=configuration())
    book.set_temporal_egress("serial")
    book.set_deterministic_clock(datetime.combine(today, time(), UTC))
    book.evaluate_all()
    return book


def load_ahead(content: bytes, today: date) -> None:
    """As most jobs will want it: with no formula rewritten, on the day that it was saved."""
    settings = Package(content).settings()
    day = settings.saved_on or today
    ahead[content, day] = loaded(prepared(content, settings.parts, {}), day)


def evaluated(job: Job) -> formualizer.Workbook:
    early = None if job.rewritten else ahead.get((job.xlsx, job.today))
    ahead.clear()
    try:
        return loaded(prepared(job.xlsx, job.parts, job.rewritten), job.today) if early is None else early
    except Exception as error:
        raise EngineFailure(str(error)) from None


def configuration() -> formualizer.WorkbookConfig:
    evaluation = formualizer.EvaluationConfig()
    evaluation.enable_parallel = False
    evaluation.cycle_detection = "runtime"  # A loop through a branch that is not taken is no cycle.
    return formualizer.WorkbookConfig(mode=formualizer.WorkbookMode.Ephemeral, eval_config=evaluation)


def tried(book: formualizer.Workbook, trial: Trial, watched: Sequence[Cell]) -> list[Value] | None:
    """Only what the change reaches is evaluated."""
    try:
        enter(book, trial)
        book.evaluate_all()
    except Exception:
        return None
    return plain_row([book.get_value(*cell) for cell in watched])


def enter(book: formualizer.Workbook, contents: Trial) -> None:
    """A sheet's numbers go in together, since each write looks for all that depends on it."""
    numbers = defaultdict[str, list[tuple[int, int, float]]](list)
    for (sheet, row, column), content in contents.items():
        if isinstance(content, float):
            numbers[sheet].append((row, column, content))
        elif isinstance(content, str) and content.startswith("="):
            book.set_formula(sheet, row, column, content)
        else:
            book.set_value(sheet, row, column, content)
    for sheet, cells in numbers.items():
        book.set_cells(sheet, cells)


def plain_row(row: list[Any]) -> list[Value]:
    return row if {dict, int}.isdisjoint(map(type, row)) else [plain(value) for value in row]


def plain(value: Any) -> Any:
    if isinstance(value, dict):
        kind = value.get("kind", "Value")
        return Error(ERRORS.get(kind, f"#{kind.upper()}!"))
    return float(value) if type(value) is int else value


def prepared(xlsx: bytes, parts: Mapping[str, str], rewritten: Mapping[Cell, str | None]) -> bytes:
    """A copy that the engine can load, or the file itself where no sheet needs a change."""
    source, changed = zipfile.ZipFile(BytesIO(xlsx)), {}
    for sheet, part in parts.items():
        formulas = {f"{column_letters(c.column)}{c.row}": text for c, text in rewritten.items() if c.sheet == sheet}
        xml = source.read(part)
        if formulas or b'"dataTable"' in xml or b'"array"' in xml:
            changed[part] = prepared_sheet(xml, formulas)
    if not changed:
        return xlsx
    copy = BytesIO()
    with zipfile.ZipFile(copy, "w") as target:
        for part in source.namelist():
            if not part.startswith("xl/media/"):
                target.writestr(part, changed.get(part) or source.read(part))
    return copy.getvalue()


def prepared_sheet(xml: bytes, rewritten: Mapping[str, str | None]) -> bytes:
    """Data tables become their values, and the cells that an array formula spills into are emptied."""
    root = etree.fromstring(xml, etree.XMLParser(resolve_entities=False))
    spilled: set[str] = set()
    for formula in list(root.iter("{*}f")):
        cell = formula.getparent()
        assert cell is not None
        address, kind = cell.get("r", ""), formula.get("t")
        if text := rewritten.get(address):
            formula.attrib.clear()
            formula.text = text
        elif address in rewritten or not (formula.text or kind == "shared"):
            cell.remove(formula)
        elif kind == "array":
            spilled |= addresses_in(formula.get("ref", "")) - {address}
    for cell in list(root.iter("{*}c")) if spilled else ():
        if cell.get("r") in spilled:
            cell.attrib.pop("t", "")
            del cell[:]
    return etree.tostring(root)


def addresses_in(span: str) -> set[str]:
    first, last = (Cell.parse(f"_!{corner}") for corner in span.partition(":")[::2])
    if not (first and last):
        return set()
    rows, columns = range(first.row, last.row + 1), range(first.column, last.column + 1)
    return {f"{column_letters(column)}{row}" for row in rows for column in columns}
