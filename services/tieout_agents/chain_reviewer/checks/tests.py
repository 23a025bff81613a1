"""Tests pass, were added, and were not removed."""

import re
from collections import Counter
from collections.abc import Iterable
from operator import ge

from unidiff.patch import Line

from tieout_agents.chain_reviewer.checks.wording import (
    BE,
    IT,
    MUST,
    NOT,
    NOT_BE,
    THE,
    THERE_IS,
    Bound,
    Check,
    Undecided,
    bound,
)
from tieout_agents.chain_reviewer.evidence import Evidence, Unmet
from tieout_agents.chain_reviewer.evidence.changes import is_test
from tieout_agents.chain_reviewer.evidence.junit import Case
from tieout_shared.display import cited, plural

PASS = (
    rf"(?:(?:{MUST} )?(?:all |still |continues? to )?(?:pass(?:es|ed)?|succeeds?|succeeded|runs? successfully)"
    rf"|{BE}(?:all |still )?(?:passing|green))"
)
TESTS = r"(?:test(?:s| cases?| suite)?|suite|pytest)"
ALL = r"(?:(?:all(?: of)?|every|each) )?(?:the )?(?:(?:whole|full|entire|existing|automated|unit|CI) ){0,2}"
NAME = r"(?:`[^`]+`|\"[^\"]+\"|(?>(?=[\w./:-]*?(?:test|::))[\w./:-]+)(?:\[[^\]]*\])?)"
NAMES = rf"(?P<names>{NAME}(?:(?:,? and |, ){NAME})*)"
SKIPPING = re.compile(
    r"\b(mark|pytest|unittest|it|test|describe|t)\.(skip|xfail)|skipTest|importorskip"
    r"|\bx(it|describe)\(|@(Disabled|Ignore|skip)|#\[ignore",
    re.IGNORECASE,
)
DEFINITION = re.compile(r"\s*(?:(?:async )?def (test\w*)|func (Test\w+)|(?:it|test)\(\s*['\"`]([^'\"`]+))")


def all_pass(match: re.Match[str], evidence: Evidence) -> str:
    cases = evidence.cases
    if kind := match.groupdict().get("kind"):
        cases = [case for case in cases if kind.lower() in words_of(case.place.lower().replace("_", "."))]
        if not cases:
            raise Unmet(f"No test in the report is under the name “{kind}”.")
    passes = check_none_failed(cases)
    if re.search("existing|still|continue", match[0], re.IGNORECASE) and evidence.shows_changes:
        check_none_removed(evidence)
    if (skipped := len(cases) - passes) and evidence.shows_changes:
        added = ((change, line) for change in evidence.changes if holds_tests(change.path) for line in change.added)
        if places := [f"{c.path}:{line.target_line_no}" for c, line in added if SKIPPING.search(line.value)]:
            raise Unmet(f"{plural(skipped, 'test')} did not run, and the change adds a skip at {cited(places)}.")
    return f"{plural(passes, 'test')} passed, and none failed{f'; {skipped} skipped' if skipped else ''}."


def none_skipped(_: re.Match[str], evidence: Evidence) -> str:
    check_none("Skipped", "skipped", evidence.cases)
    if not evidence.cases:
        raise Unmet("No test ran.")
    return f"None of {plural(len(evidence.cases), 'test')} was skipped."


def enough_pass(match: re.Match[str], evidence: Evidence) -> str:
    passes = check_none_failed(list(dict.fromkeys(evidence.cases)))
    if not Bound.of(match, bare=ge).holds(passes):
        raise Unmet(f"{plural(passes, 'test')} passed.")
    return f"{plural(passes, 'test')} passed, and none failed."


def named_pass(match: re.Match[str], evidence: Evidence) -> str:
    if "test" not in match[0].lower():
        raise Undecided("It names no test.")
    names = [name.strip('`"') for name in re.findall(NAME, match["names"], re.IGNORECASE)]
    for name in names:
        if not (cases := [case for case in evidence.cases if is_named(case, name)]):
            raise Unmet(f"{name} is not in the test report.")
        check_none("Failed", "failed", cases)
        check_none("Skipped", "skipped", cases)
    return f"{cited(names)} passed."


def tests_added(_: re.Match[str], evidence: Evidence) -> str:
    if not (added := defined(evidence, added=True) - defined(evidence, added=False)):
        raise Unmet("The change defines no new test.")
    return f"The change adds {cited(list(added))}."


def none_removed(_: re.Match[str], evidence: Evidence) -> str:
    check_none_removed(evidence)
    if any(change.removed and holds_tests(change.path) and not change.path.endswith(".py") for change in evidence.diff):
        raise Undecided("Lines were removed from a test file that is not Python.")
    return "The change removes no test."


def check_none_removed(evidence: Evidence) -> None:
    files = [c.old for c in evidence.changes if c.old and is_test(c.old) and not is_test(c.new or "")]
    if removed := [*(defined(evidence, added=False) - defined(evidence, added=True)), *files]:
        raise Unmet(f"The change removes {cited(removed)}.")


def check_none(heading: str, outcome: str, cases: list[Case]) -> None:
    if found := [str(case) for case in cases if case.outcome == outcome]:
        raise Unmet(f"{heading}: {cited(found)}.")


def check_none_failed(cases: list[Case]) -> int:
    """Returns how many passed."""
    check_none("Failed", "failed", cases)
    if not (passes := sum(case.outcome == "passed" for case in cases)):
        raise Unmet("No test ran.")
    return passes


def holds_tests(path: str) -> bool:
    """A `tests.py` may as well be code, so it is not excused from coverage as other test files are."""
    return is_test(path) or f"/{path}".endswith("/tests.py")


def words_of(name: str) -> list[str]:
    return [word for word in re.split(r"\.py\b|::|[./]", name) if word]


def is_named(case: Case, name: str) -> bool:
    """By its own name, with or without parameters, or by a folder, file or class that holds it."""
    function, bracket, parameters = case.name.partition("[")
    wanted, _, wanted_parameters = name.partition("[")
    ours, theirs = (f"/{'/'.join(words_of(text))}/" for text in (f"{case.place}.{function}", wanted))
    return name == case.name or (
        theirs != "//" and theirs in ours and wanted_parameters in ("", bracket and parameters)
    )


def defined(evidence: Evidence, *, added: bool) -> Counter[str]:
    lines: Iterable[Line] = (
        line
        for change in evidence.changes
        if holds_tests(change.path)
        for line in (change.added if added else change.removed)
    )
    return Counter(found[found.lastindex or 0] for line in lines if (found := DEFINITION.match(line.value)))


CHECKS = (
    Check(
        all_pass,
        rf"{ALL}{TESTS} {PASS}(?: with(?:out| no| zero| 0) (?:failures|errors)(?: or errors)?)?",
        rf"{ALL}(?P<kind>integration|e2e|smoke|acceptance|regression) {TESTS} {PASS}",
        rf"{THERE_IS}(?:no|zero) (?:(?:failing|failed|broken) tests?|test (?:failures|errors)(?: or errors)?)",
        rf"(?:no tests?|none of the tests) (?:fails?|failed|{BE}failing)",
        rf"{THE}tests {NOT}fail",
        rf"{IT}passes {ALL}{TESTS}",
    ),
    Check(none_skipped, rf"{THERE_IS}no skipped tests", rf"no tests? {BE}skipped", rf"{THE}tests {NOT_BE}skipped"),
    Check(enough_pass, rf"(?:all )?{bound()} tests {PASS}"),
    Check(
        named_pass,
        rf"{THE}(?:tests? (?:named |called )?)?{NAMES}(?: tests?)? {PASS}",
        rf"{ALL}tests (?:in|under) {NAMES} {PASS}",
    ),
    Check(
        tests_added,
        rf"(?:(?:new )?(?:unit )?tests|(?:a|at least one) (?:new )?test) {BE}(?:added|written)",
        rf"{IT}(?:adds?|includes new) (?:(?:new )?tests|(?:a|at least one) (?:new )?test)",
    ),
    Check(
        none_removed,
        rf"no (?:existing )?tests? {BE}(?:removed|deleted)",
        rf"{IT}{NOT}(?:remove|delete) (?:any )?(?:existing )?tests",
    ),
)
