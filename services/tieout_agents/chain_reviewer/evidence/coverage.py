"""Reads Cobertura and LCOV reports."""

import posixpath
import re
from collections import defaultdict
from typing import NamedTuple

from lxml import etree

ABSOLUTE = re.compile(r"/|\w:/")


class Measured(NamedTuple):
    paths: tuple[str, ...]
    """Where the file may be: Cobertura gives a name, and a list of folders that it may be under."""
    hits: dict[int, int]


def cobertura_in(root: etree._Element) -> list[Measured]:
    folders = [(source.text or "").strip() for source in root.iter("source")] or [""]
    files = []
    for unit in root.iter("class"):
        paths = tuple(normal(posixpath.join(folder, unit.get("filename", ""))) for folder in folders)
        hits = {int(line.get("number", "")): int(line.get("hits", "")) for line in unit.iterfind("lines/line")}
        files.append(Measured(paths, hits))
    if not files:
        raise ValueError("no files are measured")
    return files


def lcov_in(text: str) -> list[Measured]:
    files: list[Measured] = []
    for line in text.splitlines():
        key, _, value = line.strip().partition(":")
        if key == "SF":
            files.append(Measured((normal(value),), {}))
        elif key == "DA" and files:
            number, hits = value.split(",")[:2]
            files[-1].hits[int(number)] = int(hits)
    if not files or not text.rstrip().endswith("end_of_record"):
        raise ValueError("not a whole LCOV report")
    return files


def normal(path: str) -> str:
    return posixpath.normpath(path.replace("\\", "/"))


class Coverage:
    """All the coverage reports together."""

    def __init__(self, measured: list[Measured]) -> None:
        self.files: dict[tuple[str, ...], dict[int, int]] = {}
        self.by_name: defaultdict[str, set[tuple[str, ...]]] = defaultdict(set)
        for paths, hits in measured:
            # With several folders, two entries of one name may be two files.
            merge, lines = max if len(paths) == 1 else min, self.files.setdefault(paths, {})
            lines.update({number: merge(count, lines.get(number, count)) for number, count in hits.items()})
            self.by_name[posixpath.basename(paths[0])].add(paths)
        absolute = [path for paths in self.files for path in paths if ABSOLUTE.match(path)]
        self.extremes = (min(absolute), max(absolute)) if absolute else ("",)

    def hits_for(self, path: str) -> dict[int, int] | None:
        """Null unless exactly one file in the reports is at this path from the project's root."""
        namesakes = self.by_name[posixpath.basename(path)]
        found = [paths for paths in namesakes if any(self.is_at(path, full) for full in paths)]
        return self.files[found[0]] if len(found) == 1 else None

    def is_at(self, path: str, full: str) -> bool:
        """The root is at or above the folder that all absolute paths share."""
        root = full.removesuffix(path)
        return not root or (root.endswith("/") and all(other.startswith(root) for other in self.extremes))
