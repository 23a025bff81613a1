"""Tells which kind of evidence a file is."""

import json
import re
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any

from lxml import etree

from tieout_agents.chain_reviewer.evidence.changes import changes_in
from tieout_agents.chain_reviewer.evidence.coverage import cobertura_in, lcov_in
from tieout_agents.chain_reviewer.evidence.junit import cases_in
from tieout_contracts.audits.accept import AFTER, BEFORE, LONE_SOURCE, is_source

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
