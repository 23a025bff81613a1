"""Formulas, defined names, formats and settings of an .xlsx package: what calamine leaves out."""

import posixpath
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import cached_property
from io import BytesIO

from lxml import etree

from tieout_shared.workbook.address import Area, Cell
from tieout_shared.workbook.appearance import Styles, appearance_of, dated_formulas, style_table
from tieout_shared.workbook.model import Appearance, Copies, Settings
from tieout_shared.workbook.runs import runs_in
from tieout_shared.workbook.shapes import Shapes

TRUE = ("1", "true")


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

    def settings(self) -> Settings:
        return Settings(
            self.parts,
            has_link_values=any(part.startswith("xl/externalLinks/") for part in self.archive.namelist()),
            counts_from_1904=any(entry.get("date1904") in TRUE for entry in self.index.iterfind("{*}workbookPr")),
            iterates=any(entry.get("iterate") in TRUE for entry in self.index.iterfind("{*}calcPr")),
            saved_on=self._saved_on(),
        )

    def _saved_on(self) -> date | None:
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

    def sheet(self, name: str) -> tuple[dict[int, list[Copies]], Appearance]:
        xml = self._text(name)
        return runs_in(xml, self.shapes), appearance_of(xml, self._styles)

    def dated(self) -> set[Cell]:
        """The formulas that are formatted as dates."""
        return {cell for sheet in self.parts for cell in dated_formulas(sheet, self._text(sheet), self._styles)}

    @cached_property
    def _styles(self) -> Styles:
        with suppress(KeyError, etree.XMLSyntaxError):
            return style_table(self._xml("xl/styles.xml"))
        return {}

    def _text(self, sheet: str) -> str:
        return self.archive.read(self.parts[sheet]).decode()

    def _xml(self, part: str) -> etree._Element:
        return etree.fromstring(self.archive.read(part), etree.XMLParser(resolve_entities=False))


def dated_cells(content: bytes) -> set[Cell]:
    return Package(content).dated()
