"""Sorts the files of a hand-off into what they show."""

import codecs
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any, Self

from lxml import etree

from tieout_agents.chain_reviewer.evidence.changes import Change, changes_between, changes_in
from tieout_agents.chain_reviewer.evidence.reports import Case, Coverage, cases_in, cobertura_in, lcov_in
from tieout_contracts.audits.accept import AFTER, BEFORE, LONE_SOURCE, is_source, is_summary

DIFF, TESTS, COVERAGE, DATA, SOURCES = "diff", "JUnit report", "coverage report", "JSON file", "sources"
MAY_HOLD = {
    ".diff": {DIFF},
    ".patch": {DIFF},
    ".xml": {TESTS, COVERAGE},
    ".info": {COVERAGE},
    ".lcov": {COVERAGE},
    ".json": {DATA},
}
ANYTHING = {DIFF, TESTS, COVERAGE, DATA, SOURCES}


class Unmet(Exception):
    """A criterion is not met. The message says what blocks it."""


@dataclass
class Evidence:
    names: list[str] = field(default_factory=list)
    unreadable: dict[str, set[str]] = field(default_factory=dict)
    """What each might have held. The rest of that kind is then incomplete, and proves nothing."""
    quotable: list[tuple[str, str]] = field(default_factory=list)
    sources: dict[str, dict[str, bytes]] = field(default_factory=lambda: {BEFORE: {}, AFTER: {}})
    found: dict[str, list[Any]] = field(default_factory=dict)
    is_empty: bool = True

    @classmethod
    def of(cls, files: Iterable[tuple[str, bytes]], missing: Iterable[str]) -> Self:
        evidence = cls()
        for name in missing:
            evidence.unreadable[name] = may_hold(name)
        for name, content in dict.fromkeys(files):
            try:
                evidence.read(name, content)
            except (ValueError, RecursionError, etree.XMLSyntaxError):
                evidence.unreadable[name] = may_hold(name)
            else:
                evidence.names.append(name)
        return evidence

    def read(self, name: str, content: bytes) -> None:
        # PowerShell's `>` writes UTF-16.
        encoding = "utf-16" if content.startswith(codecs.BOM_UTF16_LE) else "utf-8-sig"
        text = content.decode(encoding, errors="replace").replace("\r\n", "\n")
        quotable = bool(text.strip()) and "\0" not in text
        if source := source_at(name):
            side, path = source
            if self.sources[side].setdefault(path, content) != content:
                raise ValueError("two sources have one name")
            quotable = quotable and side == AFTER
        elif not is_summary(name) and (parsed := parse(name, content, text)):
            self.found.setdefault(parsed[0], []).extend(parsed[1])
            if parsed[0] == DIFF:
                # A commit message is a claim, so only the changes may be quoted.
                text = "".join(change.text for change in parsed[1])
        elif not quotable:
            return
        elif is_summary(name) or suffix_of(name) in ("", ".txt"):
            quotable = False
        self.is_empty = False
        if quotable:
            self.quotable.append((name, text))

    def check_whole(self, kind: str) -> None:
        if name := next((name for name, kinds in self.unreadable.items() if kind in kinds), None):
            raise Unmet(f"{name} could not be read, so the evidence is incomplete.")

    def all_of(self, kind: str) -> list[Any]:
        self.check_whole(kind)
        if kind not in self.found:
            raise Unmet(f"The evidence has no {kind}.")
        return self.found[kind]

    @property
    def diff(self) -> list[Change]:
        """Only a diff shows all that changed: sources may be a part of the project."""
        return self.all_of(DIFF)

    @cached_property
    def changes(self) -> list[Change]:
        """From the diffs or, with none, from the sources before and after."""
        if DIFF in self.found or not all(self.sources.values()):
            return self.diff
        self.check_whole(DIFF)
        return changes_between(self.sources[BEFORE], self.sources[AFTER])

    @property
    def shows_changes(self) -> bool:
        return DIFF in self.found or all(self.sources.values())

    @property
    def cases(self) -> list[Case]:
        return self.all_of(TESTS)

    @cached_property
    def coverage(self) -> Coverage:
        return Coverage(self.all_of(COVERAGE))


def source_at(name: str) -> tuple[str, str] | None:
    """The side and path of before/api.py, api_before.py or before.py."""
    if is_source(name):
        side, _, path = name.partition("/")
        return (side, path) if path else None
    marked = re.fullmatch(rf"(?:([^/]+)[._-])?({BEFORE}|{AFTER})\.py", name)
    return marked and (marked[2], f"{marked[1]}.py" if marked[1] else LONE_SOURCE)


def may_hold(name: str) -> set[str]:
    return ANYTHING if source_at(name) else MAY_HOLD.get(suffix_of(name), ANYTHING)


def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def parse(name: str, content: bytes, text: str) -> tuple[str, list[Any]] | None:
    """Goes by the name where it tells, so that a broken report is never taken for prose."""
    kinds = MAY_HOLD.get(suffix_of(name))
    if not kinds:
        if suffix_of(name) not in ("", ".txt", ".dat", ".out", ".log"):
            return None
        with suppress(ValueError):
            return COVERAGE, lcov_in(text)
        return (DIFF, changes_in(text)) if "\n@@ -" in text else None
    if TESTS in kinds:
        root = etree.fromstring(content.lstrip(), etree.XMLParser(resolve_entities=False, no_network=True))
        kind = etree.QName(root).localname
        if kind == "coverage":
            return COVERAGE, cobertura_in(root)
        return (TESTS, cases_in(root)) if kind in ("testsuite", "testsuites") else None
    if DATA in kinds:
        return DATA, [(name, json.loads(content))]
    return (DIFF, changes_in(text)) if DIFF in kinds else (COVERAGE, lcov_in(text))
