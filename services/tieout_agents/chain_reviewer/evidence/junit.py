"""Reads JUnit reports."""

from typing import Literal, NamedTuple

from lxml import etree

FAULTS = ("{*}failure", "{*}error")
RAN = ("", "run", "passed", "pass", "success", "ok", "completed")


class Case(NamedTuple):
    place: str
    """Its class or module."""
    name: str
    outcome: Literal["passed", "failed", "skipped"]

    def __str__(self) -> str:
        return f"{self.place}::{self.name}" if self.place else self.name


def cases_in(root: etree._Element) -> list[Case]:
    cases = [
        Case(case.get("classname", ""), case.get("name", ""), outcome_of(case)) for case in root.iter("{*}testcase")
    ]
    # A crash outside any test, or a report cut down to its passes, shows only on the suite.
    for suite in root.iter("{*}testsuites", "{*}testsuite"):
        claims_faults = any(float(suite.get(count) or 0) for count in ("failures", "errors"))
        outcomes = map(outcome_of, suite.iter("{*}testcase"))
        if has(suite, *FAULTS) or (claims_faults and "failed" not in outcomes):
            cases.append(Case("", f"the suite {suite.get('name', '')}".strip(), "failed"))
    return cases


def outcome_of(case: etree._Element) -> Literal["passed", "failed", "skipped"]:
    status = case.get("status", "").lower()
    if has(case, *FAULTS) or status.startswith(("fail", "error")):
        return "failed"
    return "skipped" if has(case, "{*}skipped") or status not in RAN else "passed"


def has(element: etree._Element, *children: str) -> bool:
    return next(element.iterchildren(*children), None) is not None
