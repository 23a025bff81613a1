"""A row or a column of formulas, so that a rule is written once for both."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from tieout_shared.workbook import Cell, Sheet, Value
from tieout_shared.workbook.model import Copies
from tieout_shared.workbook.shapes import Corner, Index, Reference, Shape

NARROW = 3
"""A formula that is copied further than this along a row belongs to that row, and not to its columns."""
NEARBY = 12
TYPED = "typed"


@dataclass(frozen=True, eq=False)
class Strip:
    """A position counts along the strip: a column of a row, or a row of a column."""

    sheet: Sheet
    down: bool
    index: int
    runs: list[Copies]
    """`first` and `last` are positions."""

    @property
    def noun(self) -> str:
        return "column" if self.down else "row"

    @cached_property
    def counts(self) -> Counter[Shape]:
        counts: Counter[Shape] = Counter()
        for run in self.runs:
            counts[run.shape] += size(run)
        return counts

    @cached_property
    def starts(self) -> dict[Shape, int]:
        return {run.shape: run.first for run in reversed(self.runs)}

    def beside(self, aside: int) -> Strip:
        """A parallel strip, for its geometry alone."""
        return Strip(self.sheet, self.down, self.index + aside, [])

    def cell(self, position: int, aside: int = 0) -> Cell:
        index = self.index + aside
        return Cell(self.sheet.name, position, index) if self.down else Cell(self.sheet.name, index, position)

    def cells(self, first: int, last: int) -> list[Cell]:
        return [self.cell(position) for position in range(first, last + 1)]

    def value(self, position: int, aside: int = 0) -> Value:
        return self.sheet.value(*self.cell(position, aside)[1:])

    def shape(self, position: int, aside: int = 0) -> Shape | None:
        return self.sheet.shape(*self.cell(position, aside)[1:])

    def is_typed(self, position: int, aside: int = 0) -> bool:
        return isinstance(self.value(position, aside), float) and not self.shape(position, aside)

    def along(self, corner: Corner) -> Index | None:
        return corner.row if self.down else corner.column

    def across(self, corner: Corner) -> Index | None:
        return corner.column if self.down else corner.row

    def spans_along(self, reference: Reference) -> bool:
        """Whether a range runs the strip's way, as a year's total does in a row of months."""
        return reference.end is not None and self.along(reference.start) != self.along(reference.end)

    def reads_itself(self, shape: Shape) -> bool:
        return any(not r.prefix and self.across(r.start) == (0, False) for r in shape.references)

    def reads_earlier(self, shape: Shape) -> bool:
        own = (self.along(r.start) for r in shape.references if not r.prefix and self.across(r.start) == (0, False))
        return any(place and (place.anchored or place.number < 0) for place in own)

    def is_copied_across(self, run: Copies) -> bool:
        return any(self.shape(run.first, aside) is run.shape for aside in (-1, 1))

    def recurs_across(self, run: Copies) -> bool:
        return sum(self.shape(run.first, aside) is run.shape for aside in range(-4, 5)) >= 3

    def changes_everywhere(self, before: int, after: int) -> bool:
        """Whether the strips nearby change here too, as they do at a totals column or at the first forecast."""
        changed = same = 0
        for aside in (*range(-NEARBY, 0), *range(1, NEARBY + 1)):
            earlier, one, other, later = (self._content(at, aside) for at in (before - 1, before, after, after + 1))
            if one and one is other:
                same += one != TYPED
            # A strip that changes at every step says nothing about this one.
            elif one and other and (earlier is one or later is other or not (earlier or later)):
                changed += 1
        return changed >= 2 and 2 * changed >= same

    def is_input_position(self, position: int) -> bool:
        """Whether the strips nearby have a typed number here too, after a formula."""
        asides = (*range(-NEARBY, 0), *range(1, NEARBY + 1))
        contents = [self._content(position, aside) for aside in asides if self.shape(position - 1, aside)]
        return contents.count(TYPED) >= max(2, len(contents) / 3)

    def _content(self, position: int, aside: int) -> Shape | str | None:
        return self.shape(position, aside) or (TYPED if isinstance(self.value(position, aside), float) else None)


def size(run: Copies) -> int:
    return run.last - run.first + 1


def strips_of(sheet: Sheet) -> Iterator[Strip]:
    columns: dict[int, list[Copies]] = {}
    for row, runs in sorted(sheet.copies.items()):
        yield Strip(sheet, False, row, runs)
        for run in runs:
            for column in range(run.first, run.last + 1) if size(run) <= NARROW else ():
                above = columns.setdefault(column, [])
                first = above.pop().first if above and above[-1][2:] == (row - 1, run.shape) else row
                above.append(Copies(column, first, row, run.shape))
    yield from (Strip(sheet, True, column, runs) for column, runs in sorted(columns.items()))


def copied_to(shape: Shape, cells: Iterable[Cell]) -> dict[Cell, str]:
    return {cell: shape.text(cell.row, cell.column) for cell in cells}
