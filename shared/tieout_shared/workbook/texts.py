"""Gives values to cells that hold text: all those of a CSV or a PDF, and the numbers typed as text in a spreadsheet."""

import re
from dataclasses import replace
from itertools import chain

from tieout_shared.workbook.address import Cell, column_letters
from tieout_shared.workbook.limits import Unusable, check_extents
from tieout_shared.workbook.model import Error, Sheet, Value, Workbook
from tieout_shared.workbook.spelling import NIL, Numbers, ambiguity

ERROR = re.compile(r"#(?:N/A|NV|[^\W\d]{2,8}(?:/0)?[!?])|#[¡¿]\S+[!?]")
WORDS: dict[str, Value] = {"": None, "TRUE": True, "FALSE": False}
FOOTNOTE = re.compile(r"\(\d\)")


def workbook_of_texts(name: str, tables: dict[str, list[list[str]]], usual_decimal: str = "") -> Workbook:
    """The texts are stripped; rows may differ in length."""
    widths = {title: max(map(len, rows), default=0) for title, rows in tables.items()}
    check_extents([Cell(title, len(rows), widths[title]) for title, rows in tables.items()])
    every_row = list(chain.from_iterable(tables.values()))
    numbers = Numbers(every_row, usual_decimal)
    if numbers.ambiguous:
        raise first_ambiguity(tables, numbers.ambiguous)
    values: dict[str, Value] = {
        text: 0.0 if NIL.fullmatch(text) else Error(text) if ERROR.fullmatch(text) else WORDS.get(text, text)
        for text in set(chain.from_iterable(every_row)).difference(numbers.values)
    }
    values.update(numbers.values)
    sheets = {
        title: Sheet(
            title,
            [[*map(values.__getitem__, row), *[None] * (widths[title] - len(row))] for row in rows],
            currency_marks=numbers.currency_marks,
        )
        for title, rows in tables.items()
    }
    return Workbook(name, sheets, notes=numbers.notes)


def first_ambiguity(tables: dict[str, list[list[str]]], ambiguous: set[str]) -> Unusable:
    place, text = next(
        (f"{title + ', ' if len(tables) > 1 else ''}line {line}, column {column_letters(column)}", text)
        for title, rows in tables.items()
        for line, row in enumerate(rows, 1)
        for column, text in enumerate(row, 1)
        if text in ambiguous
    )
    return Unusable(
        f"is ambiguous at {place}: {ambiguity(text)}. Send the spreadsheet itself, or show the figures with two "
        "decimals."
    )


def with_typed_numbers(workbook: Workbook) -> Workbook:
    """Reads numbers typed as text into the rows of a workbook that is still being built."""
    found = [
        (sheet, row, texts)
        for sheet in workbook.sheets.values()
        for row, values in enumerate(sheet.rows, 1)
        if (texts := {column: value.strip() for column, value in enumerate(values, 1) if type(value) is str})
    ]
    numbers = Numbers([list(texts.values()) for _, _, texts in found])
    typed: dict[str, set[tuple[int, int]]] = {name: set() for name in workbook.sheets}
    unread = []
    for sheet, row, texts in found:
        figures = {at: text for at, text in texts.items() if text in numbers.values or text in numbers.ambiguous}
        for column, text in figures.items():
            if sheet.shape(row, column) or (len(figures) == 1 and FOOTNOTE.fullmatch(text)):
                continue
            if text in numbers.ambiguous:
                unread.append((Cell(sheet.name, row, column), text))
            else:
                sheet.rows[row - 1][column - 1] = numbers.values[text]
                typed[sheet.name].add((row, column))
    sheets = {
        name: replace(sheet, typed=frozenset(typed[name]), currency_marks=numbers.currency_marks)
        if typed[name]
        else sheet
        for name, sheet in workbook.sheets.items()
    }
    return replace(workbook, sheets=sheets, notes=(*workbook.notes, *numbers.notes, *unread_notes(unread)))


def unread_notes(unread: list[tuple[Cell, str]]) -> list[str]:
    """A few ambiguous texts are remarks beside the model. Three in a row or a column may be one of its lines."""
    lines: dict[tuple[str, int, int], list[tuple[Cell, str]]] = {}
    for cell, text in unread:
        for key in ((cell.sheet, cell.row, 0), (cell.sheet, 0, cell.column)):
            lines.setdefault(key, []).append((cell, text))
    if line := next((line for line in lines.values() if len(line) >= 3), None):
        cell, text = line[0]
        raise Unusable(f"is ambiguous at {cell}: the text {ambiguity(text)}. Enter such cells as numbers.")
    return [f"{cell} was not read: the text {ambiguity(text)}." for cell, text in unread[:5]]
