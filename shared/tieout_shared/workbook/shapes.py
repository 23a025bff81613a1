"""A formula apart from where it stands, so that copies of one formula are one object."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count, repeat
from typing import NamedTuple

import formualizer

from tieout_shared.workbook.address import MAX_COLUMN, MAX_ROW, Area, column_letters, column_number

CORNER = r"(?:(\$?)([A-Z]{1,3}))?(?:(\$?)(\d+))?"
REFERENCE = re.compile(rf"(.*!)?{CORNER}(:{CORNER})?", re.DOTALL)
ADDRESS = re.compile(r"[A-Z]{1,3}\$?\d+")
CALL = re.compile(r"[\w.]+\(")
LINKED_NAME = re.compile(r"'?\[\d+\]")
WHOLE = re.compile(r"\$?[A-Z]{1,3}\$?\d+(:\$?[A-Z]{1,3}\$?\d+)?|\$?[A-Z]{1,3}:\$?[A-Z]{1,3}|\$?\d+:\$?\d+")
NOT_A_FORMULA = (formualizer.FormualizerHostError, formualizer.TokenizerError, formualizer.ParserError)


class Index(NamedTuple):
    """A row or column: its number when anchored with $, otherwise its distance from the formula."""

    number: int
    anchored: bool

    def seen_from(self, origin: int) -> int:
        return self.number if self.anchored else origin + self.number


class Corner(NamedTuple):
    row: Index | None
    column: Index | None


class Reference(NamedTuple):
    prefix: str
    """The sheet as written, with its quotes and `!`; empty for the formula's own sheet."""
    start: Corner
    end: Corner | None

    @property
    def sheet(self) -> str:
        return self.prefix[1:-2].replace("''", "'") if self.prefix.startswith("'") else self.prefix[:-1]

    def area(self, sheet: str, row: int, first: int, last: int | None = None) -> Area:
        """What is read by the formula at (row, first), or by all its copies as far as column `last`."""
        (top, left), (bottom, right) = self.start, self.end or self.start
        if top and left and not self.end:
            line = top.seen_from(row)
            return Area(self.sheet or sheet, line, left.seen_from(first), line, left.seen_from(last or first))
        rows = (top.seen_from(row), bottom.seen_from(row)) if top and bottom else (1, MAX_ROW)
        ends = (first, last or first)
        columns = [side.seen_from(end) for side in (left, right) if side for end in ends] or [1, MAX_COLUMN]
        return Area(self.sheet or sheet, min(rows), min(columns), max(rows), max(columns))


@dataclass(frozen=True, eq=False)
class Shape:
    """Shapes are compared by identity: `Shapes` gives one object for each distinct formula."""

    parts: tuple[str | Reference, ...]
    names: tuple[str, ...] = ()
    """Defined names and table references."""

    @cached_property
    def references(self) -> tuple[Reference, ...]:
        return tuple(part for part in self.parts if isinstance(part, Reference))

    @cached_property
    def skeleton(self) -> tuple[str | None, ...]:
        """The parts, with None for each reference, and without spaces or a leading plus."""
        parts = [part if isinstance(part, str) else None for part in self.parts]
        kept = tuple(part for part in parts if part is None or part.strip())
        return kept[1:] if kept[:1] == ("+",) else kept

    @cached_property
    def calls(self) -> frozenset[str]:
        """The functions, as the file spells them."""
        return frozenset(part[:-1] for part in self.skeleton if part and CALL.fullmatch(part))

    @cached_property
    def functions(self) -> frozenset[str]:
        return frozenset(name.upper().removeprefix("_XLFN.") for name in self.calls)

    @property
    def is_external(self) -> bool:
        return any("[" in part.prefix for part in self.references) or any(map(LINKED_NAME.match, self.names))

    def text(self, row: int, column: int) -> str:
        return "=" + next(self.along(row, column))

    def along(self, row: int, first: int) -> Iterator[str]:
        """The formula's text in each column of a row, from `first`. Filling a template is far quicker than parsing."""
        offsets: list[int] = []

        def corner(at: Corner) -> str:
            text = ""
            if at.column and at.column.anchored:
                text = f"${column_letters(at.column.number)}"
            elif at.column:
                offsets.append(at.column.number)
                text = "%s"
            return text + (f"{'$' * at.row.anchored}{at.row.seen_from(row)}" if at.row else "")

        template = "".join(
            part.replace("%", "%%")
            if isinstance(part, str)
            else part.prefix.replace("%", "%%") + corner(part.start) + (f":{corner(part.end)}" if part.end else "")
            for part in self.parts
        )
        letters = [map(column_letters, count(first + offset)) for offset in offsets]
        return map(template.__mod__, zip(*letters, strict=False) if letters else repeat(()))


class Shapes:
    def __init__(self) -> None:
        self.known: dict[tuple[str | Reference, ...], Shape] = {}
        self.latest: dict[str, Shape] = {}

    def of(self, formula: str, row: int, column: int) -> Shape:
        """`formula` has no leading `=`. One that does not tokenise is kept whole, with no references."""
        # A copy of the last formula that differs from this one only in its addresses needs no tokenising.
        outline = ADDRESS.sub("", formula)
        shape = self.latest.get(outline)
        if not shape or next(shape.along(row, column)) != formula:
            shape = self.latest[outline] = self._tokenised(formula, row, column)
        return shape

    def _tokenised(self, formula: str, row: int, column: int) -> Shape:
        parts: list[str | Reference] = []
        names = []
        try:
            tokens = formualizer.tokenize("=" + formula).tokens()
        except NOT_A_FORMULA:
            tokens, parts = [], [formula]
        for token in tokens:
            text, reference = token.value, None
            if token.subtype == formualizer.TokenSubType.Range and not (reference := relative(text, row, column)):
                names.append(text)
            parts.append(reference or text)
        key = tuple(parts)
        return self.known.get(key) or self.known.setdefault(key, Shape(key, tuple(names)))


def relative(text: str, row: int, column: int) -> Reference | None:
    found = REFERENCE.fullmatch(text)
    if not found or not WHOLE.fullmatch(text, len(found[1] or "")):
        return None

    def corner(fixed_column: str, letters: str | None, fixed_row: str, digits: str | None) -> Corner:
        return Corner(
            Index(int(digits) - (0 if fixed_row else row), bool(fixed_row)) if digits else None,
            Index(column_number(letters) - (0 if fixed_column else column), bool(fixed_column)) if letters else None,
        )

    groups = found.groups()
    return Reference(found[1] or "", corner(*groups[1:5]), corner(*groups[6:]) if found[6] else None)
