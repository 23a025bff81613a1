"""Matches the sheets, rows and columns of two versions of a workbook by their labels."""

from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterator, Sequence
from datetime import date
from difflib import SequenceMatcher

from tieout_shared.workbook import Sheet, Workbook

RENAMED_SHARE = 0.6


class Matching:
    """Where each row, or column, of the old version is in the new. They count from 1."""

    def __init__(self, old: Sequence[Hashable], new: Sequence[Hashable]) -> None:
        self.pairs: dict[int, int] = {}
        for _, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
            # Lines whose labels differ in the same place were renamed.
            self.pairs.update(zip(range(start + 1, end + 1), range(new_start + 1, new_end + 1), strict=False))
        self.kept, self.length, self.growth = list(self.pairs), len(old), len(new) - len(old)
        self.removed = sorted(set(range(1, len(old) + 1)) - self.pairs.keys())
        self.added = sorted(set(range(1, len(new) + 1)) - set(self.pairs.values()))

    def spans(self, first: int, last: int) -> set[tuple[int, int]]:
        """A range shrinks to the lines of it that are left, as it does in a spreadsheet.

        An end past the last filled line moves if lines were inserted, and stays if they were typed at the end.
        """
        inside = range(bisect_left(self.kept, first), bisect_right(self.kept, last))
        kept = [self.pairs[self.kept[place]] for place in (*inside[:1], *inside[-1:])]
        choices = (kept + [line + shift for line in (first, last) if line > self.length] for shift in (0, self.growth))
        return {(min(ends), max(ends)) for ends in choices if ends}


class SheetPair:
    def __init__(self, old: Sheet, new: Sheet) -> None:
        self.old, self.new = old, new
        (old_rows, old_columns), (new_rows, new_columns) = labels(old), labels(new)
        self.rows, self.columns = Matching(old_rows, new_rows), Matching(old_columns, new_columns)


def labels(sheet: Sheet) -> tuple[list[Hashable], list[Hashable]]:
    """The first typed text or date of each row, and of each column."""
    rows: list[Hashable] = [None] * len(sheet.rows)
    columns: list[Hashable] = [None] * sheet.width
    for row, values in enumerate(sheet.rows):
        for column, value in enumerate(values):
            wanted = not (rows[row] and columns[column])
            if wanted and isinstance(value, str | date) and not sheet.shape(row + 1, column + 1):
                rows[row], columns[column] = rows[row] or value, columns[column] or value
    return rows, columns


def paired_sheets(old: Workbook, new: Workbook) -> Iterator[SheetPair]:
    """A sheet with a new name is known by its row labels."""
    spare = {name: set(labels(sheet)[0]) - {None} for name, sheet in new.sheets.items() if name not in old.sheets}
    for name, sheet in old.sheets.items():
        if name not in new.sheets:
            own = set(labels(sheet)[0]) - {None}
            name = max(spare, key=lambda other: len(own & spare[other]), default="")
            if len(own & spare.get(name, set())) <= RENAMED_SHARE * len(own):
                continue
            del spare[name]
        yield SheetPair(sheet, new.sheets[name])
