"""Formulas, defined names and formats of an .xlsx package: what calamine leaves out."""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import cached_property
from io import BytesIO

from lxml import etree

from tieout_shared.workbook.address import MAX_COLUMN, Area, Cell, column_number
from tieout_shared.workbook.model import Copies, Style
from tieout_shared.workbook.runs import runs_in
from tieout_shared.workbook.shapes import Shapes

DIGITS = "0123456789"
STYLED_ROWS = 150
TRUE = ("1", "true")
HIDDEN_LINE = re.compile(rb"""<(?:\w+:)?(?:row|col) [^>]*hidden=["'](?:1|true)[^>]*""")
FORMULA_CELL = re.compile(rb"<(?:\w+:)?c ([^>]*)>\s*<(?:\w+:)?f\b")
ATTRIBUTE = re.compile(r"""(\w+)=["']([^"']*)""")
LITERAL_IN_FORMAT = re.compile(r'"[^"]*"|\[[^]]*]|[\\_*].')
DATE_FORMAT = re.compile(r"^built-in (1[4-7]|22)$|^(?!built-in).*([dy]|mmm)", re.IGNORECASE)


def is_date_format(number_format: str) -> bool:
    return bool(DATE_FORMAT.search(LITERAL_IN_FORMAT.sub("", number_format)))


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

    @property
    def has_link_values(self) -> bool:
        return any(part.startswith("xl/externalLinks/") for part in self.archive.namelist())

    @property
    def counts_from_1904(self) -> bool:
        return any(entry.get("date1904") in TRUE for entry in self.index.iterfind("{*}workbookPr"))

    @property
    def iterates(self) -> bool:
        """Whether circular formulas are allowed, and repeated until they settle."""
        return any(entry.get("iterate") in TRUE for entry in self.index.iterfind("{*}calcPr"))

    @property
    def saved_on(self) -> date | None:
        with suppress(KeyError, ValueError, etree.XMLSyntaxError):
            return date.fromisoformat(self._xml("docProps/core.xml").findtext("{*}modified", "")[:10])
        return None

    def names(self) -> dict[str, tuple[Area, ...]]:
        """Defined names and tables. A name that several sheets define stands for all of their areas."""
        defined = [(name.get("name", ""), name.text or "") for name in self.index.iterfind("{*}definedNames/*")]
        found: dict[str, tuple[Area, ...]] = {}
        for sheet, name, text in [*(("", *entry) for entry in defined), *self._tables()]:
            areas = (reference.area(sheet, 1, 1) for reference in self.shapes.of(text, 1, 1).references)
            found[name.casefold()] = (*found.get(name.casefold(), ()), *areas)
        return found

    def _tables(self) -> Iterator[tuple[str, str, str]]:
        present = set(self.archive.namelist())
        for sheet, part in self.parts.items():
            folder, file = posixpath.split(part)
            for link in self._xml(links) if (links := f"{folder}/_rels/{file}.rels") in present else ():
                target = posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
                if link.get("Type", "").endswith("/table") and target in present:
                    table = self._xml(target)
                    yield sheet, table.get("displayName", ""), table.get("ref", "")

    def hidden(self, sheet: str) -> tuple[set[int], set[int]]:
        """The hidden rows and columns."""
        rows: set[int] = set()
        columns: set[int] = set()
        xml = self.archive.read(self.parts[sheet])
        for tag in HIDDEN_LINE.finditer(xml) if b" hidden=" in xml else ():
            line = dict(ATTRIBUTE.findall(tag[0].decode()))
            rows.add(int(line.get("r", 0)))
            columns.update(range(int(line.get("min", 1)), min(int(line.get("max", 0)), MAX_COLUMN) + 1))
        return rows - {0}, columns

    def dated(self, sheet: str) -> set[Cell]:
        """The formulas that are formatted as dates."""
        dates = {index for index, style in self._style_table.items() if is_date_format(style.number_format)}
        tags = FORMULA_CELL.finditer(self.archive.read(self.parts[sheet])) if dates else ()
        cells = (dict(ATTRIBUTE.findall(tag[1].decode())) for tag in tags)
        return set(filter(None, (Cell.parse(f"{sheet}!{c.get('r')}") for c in cells if c.get("s", "0") in dates)))

    def copies(self, sheet: str) -> dict[int, list[Copies]]:
        return runs_in(self.archive.read(self.parts[sheet]).decode(), self.shapes)

    @cached_property
    def _style_table(self) -> dict[str, Style]:
        if "xl/styles.xml" not in self.archive.namelist():
            return {}
        root = self._xml("xl/styles.xml")
        codes = {entry.get("numFmtId"): entry.get("formatCode", "") for entry in root.iterfind("{*}numFmts/{*}numFmt")}
        return {
            str(number): Style(
                codes.get(code := entry.get("numFmtId", "0"), "General" if code == "0" else f"built-in {code}"),
                (entry.get("fontId", "0"), entry.get("fillId", "0")),
            )
            for number, entry in enumerate(root.iterfind("{*}cellXfs/{*}xf"))
        }

    def styles(self) -> dict[Cell, Style]:
        table, styles = self._style_table, {}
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


def hidden_lines(content: bytes) -> dict[str, tuple[set[int], set[int]]]:
    package = Package(content)
    return {sheet: package.hidden(sheet) for sheet in package.parts}


def dated_cells(content: bytes) -> set[Cell]:
    package = Package(content)
    return {cell for sheet in package.parts for cell in package.dated(sheet)}
