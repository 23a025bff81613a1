"""What the files of a hand-off show, and what is missing from them."""

import codecs
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from lxml import etree

from tieout_agents.chain_reviewer.evidence.changes import Change, changes_between
from tieout_agents.chain_reviewer.evidence.coverage import Coverage
from tieout_agents.chain_reviewer.evidence.junit import Case
from tieout_agents.chain_reviewer.evidence.kinds import COVERAGE, DIFF, TESTS, may_hold, parse, source_at, suffix_of
from tieout_contracts.audits.accept import AFTER, BEFORE, is_summary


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
            except ValueError, RecursionError, etree.XMLSyntaxError:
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
