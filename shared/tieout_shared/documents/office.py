"""What Word and PowerPoint files share: a zip of XML parts that link to each other."""

import posixpath
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from zipfile import ZipFile

from lxml import etree

from tieout_contracts.base import Refusal
from tieout_shared.unpacking import OLE, checked_archive

Element = etree._Element


@dataclass(frozen=True)
class Part:
    """Look elements up as `{*}name`: the strict and transitional standards differ in their namespaces."""

    archive: ZipFile
    path: str
    opened: dict[str, Part]
    """The package's parts so far, so that each is parsed once."""

    @cached_property
    def xml(self) -> Element:
        return etree.fromstring(self.archive.read(self.path), etree.XMLParser(resolve_entities=False))

    def at(self, path: str) -> Part:
        return self.opened.setdefault(path, Part(self.archive, path, self.opened))

    @cached_property
    def links(self) -> dict[str, tuple[str, Part]]:
        """By id: the kind of link, and the part that it leads to."""
        folder, name = posixpath.split(self.path)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        return {
            link.attrib["Id"]: (
                posixpath.basename(link.attrib["Type"]),
                self.at(posixpath.normpath(posixpath.join("/", folder, link.attrib["Target"])).lstrip("/")),
            )
            for link in (self.at(listing).xml.iterfind("{*}Relationship") if listing in self.archive.NameToInfo else ())
            if link.get("TargetMode") != "External"
        }

    def linked(self, *kinds: str) -> list[Part]:
        return [part for kind, part in self.links.values() if kind in kinds]

    def followed(self, element: Element, attribute: str = "id") -> Part:
        """The part that the element's `r:id`, or another such attribute, names."""
        return self.links[{key.partition("}")[2]: value for key, value in element.items()}[attribute]][1]


def tag_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


@contextmanager
def main_part(name: str, content: bytes, root: str, kind: str) -> Iterator[Part]:
    if content.startswith(OLE):
        raise Refusal(f"{name} is encrypted, or in the old binary format. Save a new copy without a password.")
    try:
        [part] = Part(checked_archive(name, content), "", {}).linked("officeDocument")
        if tag_of(part.xml) != root:
            raise Refusal(f"{name} is not a {kind} file.")
        yield part
    except (etree.XMLSyntaxError, KeyError, ValueError) as error:
        raise Refusal(f"{name} is corrupt, or is not a {kind} file.") from error
