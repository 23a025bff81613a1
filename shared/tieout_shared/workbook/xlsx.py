"""Formulas, defined names and formats of an .xlsx package: what calamine leaves out."""

import posixpath
import zipfile
from collections.abc import Callable
from io import BytesIO

from lxml import etree

from tieout_shared.workbook.address import Area, Cell, column_number
from tieout_shared.workbook.model import Copies, Style
from tieout_shared.workbook.shapes import Shape, Shapes

DIGITS = "0123456789"
STYLED_ROWS = 150


class Package:
    def __init__(self, content: bytes) -> None:
        self.archive = zipfile.ZipFile(BytesIO(content))
        self.shapes = Shapes()
        self.index = self._xml("xl/workbook.xml")
        targets = {link.get("Id"): link.get("Target", "") for link in self._xml("xl/_rels/workbook.xml.rels")}
        self.parts = {
            sheet.get("name", ""): posixpath.join("xl", targets[link]).lstrip("/")
            for sheet in self.index.iterfind("{*}sheets/{*}sheet")
            for key, link in sheet.items()
            if key.endswith("}id") and link in targets
        }

    def names(self) -> dict[str, tuple[Area, ...]]:
        return {
            name.get("name", "").casefold(): tuple(
                reference.area("", 1, 1) for reference in self.shapes.of(name.text or "", 1, 1).references
            )
            for name in self.index.iterfind("{*}definedNames/{*}definedName")
        }

    def copies(self, sheet: str) -> dict[int, list[Copies]]:
        rows: dict[int, list[Copies]] = {}
        shared: dict[str | None, Shape] = {}
        for _, element in etree.iterparse(self.archive.open(self.parts[sheet]), tag="{*}row", resolve_entities=False):
            if runs := self._row_copies(element, shared):
                rows[runs[0].row] = runs
            element.clear()
        return rows

    def _row_copies(self, element: etree._Element, shared: dict[str | None, Shape]) -> list[Copies]:
        runs: list[Copies] = []
        current: Shape | None = None
        predict: Callable[[int], str] | None = None
        row = first = last = 0
        for formula in element.iter("{*}f"):
            address = formula.getparent().get("r")  # type: ignore[union-attr]
            if not address:
                continue
            letters = address.rstrip(DIGITS)
            column, text = column_number(letters), formula.text
            row = row or int(address[len(letters) :])
            if not text:
                shape = shared.get(formula.get("si"))
            else:
                predict = predict or (current.along(row) if current else None)
                shape = current if predict and predict(column) == text else self.shapes.of(text, row, column)
                if shape and (group := formula.get("si")):
                    shared[group] = shape
            if shape is not current or column != last + 1:
                if current:
                    runs.append(Copies(row, first, last, current))
                current, first, predict = shape, column, predict if shape is current else None
            last = column
        return [*runs, Copies(row, first, last, current)] if current else runs

    def styles(self) -> dict[Cell, Style]:
        if "xl/styles.xml" not in self.archive.namelist():
            return {}
        root = self._xml("xl/styles.xml")
        codes = {entry.get("numFmtId"): entry.get("formatCode", "") for entry in root.iterfind("{*}numFmts/{*}numFmt")}
        table = {
            str(number): Style(
                codes.get(code := entry.get("numFmtId", "0"), "General" if code == "0" else f"built-in {code}"),
                (entry.get("fontId", "0"), entry.get("fillId", "0")),
            )
            for number, entry in enumerate(root.iterfind("{*}cellXfs/{*}xf"))
        }
        styles = {}
        for sheet, part in self.parts.items():
            rows = etree.iterparse(self.archive.open(part), tag="{*}row", resolve_entities=False)
            for _, (_, element) in zip(range(STYLED_ROWS), rows, strict=False):
                for cell in element:
                    if len(cell) and (address := cell.get("r")) and (style := table.get(cell.get("s", "0"))):
                        letters = address.rstrip(DIGITS)
                        styles[Cell(sheet, int(address[len(letters) :]), column_number(letters))] = style
        return styles

    def _xml(self, part: str) -> etree._Element:
        return etree.fromstring(self.archive.read(part), etree.XMLParser(resolve_entities=False))
