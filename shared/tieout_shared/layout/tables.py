"""Finds the labelled lines under each time axis."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import takewhile

from tieout_shared.layout.axes import SHORTEST, Axis, Grid, axes_in
from tieout_shared.layout.model import Line, Table
from tieout_shared.layout.stamps import stamp_of
from tieout_shared.vocabulary import senses, wording_of
from tieout_shared.workbook import Error, Sheet, Value

STACKED = 3
"""Headers this many rows apart describe the same columns."""
LABEL_REACH = 24
CAPTION_ROWS = 4
SCENARIO_TITLES = ("scenario", "case", "scenario_name")
UNIT_WORDS = frozenset({"rate", "per", "number", "month", "year", "quarter"})


def tables_in(sheet: Sheet, grid: Grid, transposed: bool) -> Iterator[Table]:
    grid = base_case_of(grid) if transposed else grid
    headers = dict(headers_in(grid, sheet.name))
    taken = {index: {at for axis in axes for at in axis.periods} for index, axes in headers.items()}
    free = {index: [at for at in range(len(grid[index])) if at not in taken[index]] for index in headers}
    for header, axis, body in bodies(grid, headers, taken):
        numeric = [index for index in body if has_numbers(grid[index], axis)]
        if numeric:
            before = bisect_left(free[header], min(axis.periods))
            nearest = free[header][max(before - LABEL_REACH, 0) : before][::-1]
            after, rows = (
                [at for at in (max(axis.periods) + 1, max(axis.periods) + 2) if at < len(grid[header])],
                [grid[at] for at in numeric],
            )
            columns = label_columns(rows, nearest) or label_columns(rows, after)
            filled = without_unfilled(axis, rows)
            table = Table(sheet, grid, transposed, header, filled, list(captions(grid, header, axis)))
            table.lines.extend(lines_in(table, body, {at for at in numeric if has_numbers(grid[at], filled)}, columns))
            if table.lines:
                yield table


def base_case_of(grid: Grid) -> Grid:
    """A list that names each record's scenario is read for its base case."""
    for _, *cases in (row for row in grid if row and str(row[0]).lower() in SCENARIO_TITLES):
        is_base = [isinstance(case, str) and is_base_case(case) for case in cases]
        if sum(is_base) >= SHORTEST:
            return [[row[0], *(v if keep else None for v, keep in zip(row[1:], is_base, strict=True))] for row in grid]
    return grid


def is_base_case(text: str) -> bool:
    return text.lower() == "base" or wording_of(text).concepts == {"base"}


def headers_in(grid: Grid, sheet_name: str) -> Iterator[tuple[int, list[Axis]]]:
    covered: set[int] = set()
    for index in range(len(grid)):
        axes = [
            axis
            for axis in axes_in(grid, index, sheet_name)
            if not axis.assumed or len(covered & axis.periods.keys()) < len(axis.periods) / 2
        ]
        if axes:
            covered.update(*(axis.periods for axis in axes))
            yield index, axes


def without_unfilled(axis: Axis, rows: Grid) -> Axis:
    """A period that was never filled in holds blanks, and zeros where its formulas are."""

    def is_filled(at: int) -> bool:
        return any(type(row[at]) is float and row[at] for row in rows) or all(row[at] is not None for row in rows)

    return Axis({at: period for at, period in axis.periods.items() if is_filled(at)} or axis.periods, axis.assumed)


def has_numbers(row: Sequence[Value], axis: Axis) -> bool:
    return float in map(type, map(row.__getitem__, axis.periods))


def fills(row: Sequence[Value], axis: Axis) -> bool:
    return all(type(row[position]) is float for position in axis.periods)


def bodies(
    grid: Grid, headers: dict[int, list[Axis]], taken: dict[int, set[int]]
) -> Iterator[tuple[int, Axis, list[int]]]:
    """An axis governs the rows below it until another takes over its columns."""
    governing: dict[int, tuple[int, Axis]] = {}
    spans: dict[Axis, tuple[int, int, int]] = {}
    for header, axes in headers.items():
        for axis in axes:
            earlier = {governing[at] for at in axis.periods if at in governing and governing[at][0] < header}
            if any(
                outranks(other, axis) for index, other in earlier if header - index <= STACKED or recounts(axis, other)
            ):
                continue
            top, others = header, [other for _, other in earlier]
            while top and top - 1 not in headers and belongs_below(grid[top - 1], axis, others):
                top -= 1
            for index, other in earlier:
                spans[other] = (index, spans[other][1], min(top, spans[other][2]))
            spans[axis] = (header, top, len(grid))
            governing |= dict.fromkeys(axis.periods, (header, axis))
    for axis, (header, top, end) in spans.items():
        rows = (index for index in range(top, end) if index not in taken or taken[index].isdisjoint(axis.periods))
        yield header, axis, list(rows)


def belongs_below(row: Sequence[Value], axis: Axis, earlier: list[Axis]) -> bool:
    """A row just over a header is its own if it fits no earlier one, as when a CSV's last column holds the dates."""
    if not earlier:
        return 3 * sum(row[position] is not None for position in axis.periods) > 2 * len(axis.periods)
    return fills(row, axis) and not any(
        fills(row, other) or set(other.periods) == set(axis.periods) for other in earlier
    )


def recounts(axis: Axis, other: Axis) -> bool:
    """A row of month numbers, further down a table that has dates."""
    return axis.first.relative and axis.length == other.length and axis.periods.keys() == other.periods.keys()


def outranks(one: Axis, other: Axis) -> bool:
    """Of two stacked headers the finer counts, then the longer, and then the one with dates."""
    has_dates = other.first.relative and not one.first.relative
    if one.length != other.length:
        return one.length < other.length and len(one.periods) > len(other.periods)
    return len(one.periods) + 2 * has_dates > len(other.periods)


@lru_cache(maxsize=16384)
def is_label(text: str) -> bool:
    """As against a unit or a mark."""
    concepts, unknown = wording_of(text)
    return bool(concepts - UNIT_WORDS) or (unknown > 0 and not concepts & {"per"}) or unknown > 1


def label_columns(rows: Grid, nearest: list[int]) -> list[int]:
    """The columns before an axis that label its rows, best first. Those beyond other numbers may be another table's."""
    zones: list[dict[int, set[str]]] = [{}]
    for at, previous in zip(nearest, [*nearest[:1], *nearest], strict=False):
        if zones[-1] and abs(previous - at) > 1:
            zones.append({})
        column = [row[at] for row in rows]
        if texts := {value for value in column if isinstance(value, str) and is_label(value)}:
            zones[-1][at] = texts
        if zones[-1] and 3 * list(map(type, column)).count(float) > len(rows):
            zones.append({})
    if sum(map(len, zones)) <= 1:
        return list(zones[0])
    scores = [{at: 0.6**depth * merit(texts) for at, texts in zone.items()} for depth, zone in enumerate(zones)]
    best = max(scores, key=lambda zone: max(zone.values(), default=0))
    return sorted(best, key=lambda at: (-best[at], at))


def merit(texts: set[str]) -> float:
    return sum((0.3 if len(text) > 50 else 1) + 2 * bool(senses("series", text)) for text in texts)


def lines_in(table: Table, body: list[int], numeric: set[int], columns: list[int]) -> Iterator[Line]:
    if not columns:
        return
    grid, start = table.grid, min(table.axis.periods)
    left = max(min(columns) - 2, 0)
    beside = [at for at in range(left, min(max(columns) + 4, start)) if at not in columns]
    order = [*columns, *(at for at in beside if at < min(columns))]
    headings = [text for at in order if isinstance(text := grid[table.header][at], str)][:1]
    has_lines = bool(headings)
    for index in body:
        row = grid[index]
        texts = [text.strip() for at in order if isinstance(text := row[at], str) and is_label(text)]
        if index not in numeric:
            if texts and index > table.header and Error not in map(type, row):
                # A heading straight after another is inside it. After lines with no total, it takes the other's place.
                headings[len(headings) - has_lines :], has_lines = texts[:1], False
            continue
        remarks = texts[1:] + [
            text for at in (*columns, *beside) if isinstance(text := row[at], str) and not is_label(text)
        ]
        heading = headings[-1] if headings else ""
        if texts:
            yield Line(texts[0], table, index, heading, remarks)
        elif heading and adds_rows_above(table, index):
            yield Line(f"{heading} (total)", table, index, heading, remarks)
        elif isinstance(own := row[columns[0]], str) and wording_of(own).concepts == {"per"}:
            # "Units" beside a label is its unit. With no label beside it, it is the label.
            yield Line(own.strip(), table, index, heading, remarks)
        has_lines = bool(headings)
        if headings and (not texts or "total" in wording_of(texts[0]).concepts):
            headings, has_lines = headings[:-1], False


def adds_rows_above(table: Table, index: int) -> bool:
    """An unlabelled row that totals the rows under the last heading."""
    first = index
    while first and has_numbers(table.grid[first - 1], table.axis) and first - 1 != table.header:
        first -= 1
    columns = [[row[at] for row in table.grid[first : index + 1]] for at in table.axis.periods]
    sums = [(sum(v for v in column[:-1] if type(v) is float), column[-1]) for column in columns]
    return index - first > 1 and all(type(given) is float and abs(given - total) < 1 for total, given in sums)


def captions(grid: Grid, header: int, axis: Axis) -> Iterator[str]:
    def is_caption(index: int) -> bool:
        return 0 <= index < len(grid) and not has_numbers(grid[index], axis)

    above = [header - 1] if header and not is_caption(header - 1) and axes_in(grid, header - 1, "") else []
    above += takewhile(is_caption, range(header - 1 - len(above), header - 1 - CAPTION_ROWS, -1))
    for index in (header, *above, *takewhile(is_caption, (header + 1, header + 2))):
        cells = grid[index][max(min(axis.periods) - LABEL_REACH, 0) : max(axis.periods) + 2]
        yield from (text for text in cells if isinstance(text, str) and text.strip() and not stamp_of(text))
