"""Where a cell is. Rows and columns count from 1."""

import re
from functools import cache
from typing import NamedTuple, Self

MAX_ROW, MAX_COLUMN = 1_048_576, 16_384
ADDRESS = re.compile(r"(.+)!\$?([A-Z]{1,3})\$?([1-9]\d{0,6})", re.DOTALL)


@cache
def column_letters(column: int) -> str:
    return "" if column < 1 else column_letters((column - 1) // 26) + chr(65 + (column - 1) % 26)


@cache
def column_number(letters: str) -> int:
    return column_number(letters[:-1]) * 26 + ord(letters[-1].upper()) - 64 if letters else 0


class Cell(NamedTuple):
    sheet: str
    row: int
    column: int

    def __str__(self) -> str:
        return f"{self.sheet}!{column_letters(self.column)}{self.row}"

    @classmethod
    def parse(cls, address: str) -> Self | None:
        found = ADDRESS.fullmatch(address)
        return cls(found[1], int(found[3]), column_number(found[2])) if found else None


class Area(NamedTuple):
    sheet: str
    top: int
    left: int
    bottom: int
    right: int

    @property
    def size(self) -> int:
        return (self.bottom - self.top + 1) * (self.right - self.left + 1)

    def __str__(self) -> str:
        corner = Cell(self.sheet, self.top, self.left)
        single = (self.top, self.left) == (self.bottom, self.right)
        return str(corner) if single else f"{corner}:{column_letters(self.right)}{self.bottom}"
