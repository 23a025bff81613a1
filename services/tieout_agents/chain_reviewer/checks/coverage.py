"""New code is covered, and coverage as a whole meets a bound."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from operator import ge

from unidiff.patch import Line

from tieout_agents.chain_reviewer.checks.wording import BE, CHANGE, MUST, PERCENT, STAYS, THE, THERE_IS, Bound, Check
from tieout_agents.chain_reviewer.evidence import Evidence, Unmet
from tieout_agents.chain_reviewer.evidence.changes import Change, is_code, is_test
from tieout_shared.display import cited

FRESH = r"(?:new|added|changed|modified|newly added)"
NEW_CODE = rf"{THE}{FRESH}(?: (?:or|and) {FRESH})? (?:code|lines?(?: of code)?)"
ALL = r"(?:(?:all(?: of)?|every|each|any) )?"
BY_TESTS = r"(?: (?:by|with) (?:a |at least one |the )?(?:unit |automated )?tests?)?"
COVERED = rf"(?:covered|tested|exercised){BY_TESTS}"
COVERAGE = r"(?:(?:test|line|code) )?coverage"
HAS = rf"(?:has|have|{MUST} have)"

NOT_CODE = re.compile(r"#(?!\w)|//|/\*|\*[ /]|[\s()\[\]{};,]*$")
STATEMENT = re.compile(
    r"((return|raise|yield|assert|del)\b|(async )?(def|class) \w+[(:\[](?!.*\.\.\.\s*$)"
    r"|(async )?(if|elif|for|while|with) (?!TYPE_CHECKING).*:\s*(#.*)?$|[\w.]+(\[.*\])? [-+*/|]?= )"
)
CALL = re.compile(r"(await )?[\w.]+\(")


def new_code_covered(match: re.Match[str], evidence: Evidence) -> str:
    changes = [change for change in evidence.changes if is_code(change.path) and not is_test(change.path)]
    changes = [change for change in changes if any(map(holds_code, change.added))]
    if not changes:
        return "The change adds no code outside tests."
    paths = Counter(change.path for change in evidence.changes)
    if twice := [change.path for change in changes if paths[change.path] > 1]:
        raise Unmet(f"{twice[0]} is in several diffs, so its line numbers are unsure. Give one diff.")
    report = evidence.coverage
    lines = {
        f"{change.path}:{number}": is_covered
        for change in changes
        for number, is_covered in new_lines(change, report.hits_for(change.path))
    }
    if not lines:
        return "The change adds no line that the coverage report counts as code."
    missed = [place for place, is_covered in lines.items() if not is_covered]
    wanted = Bound.of(match, bare=ge) if "number" in match.groupdict() else Bound(ge, Decimal(100))
    detail = f" Not covered: {cited(missed)}." if missed else ""
    return meets(wanted, len(lines) - len(missed), len(lines), "new lines", detail)


def total_covered(match: re.Match[str], evidence: Evidence) -> str:
    hits = [count for lines in evidence.coverage.files.values() for count in lines.values()]
    if not hits:
        raise Unmet("The coverage report measures no lines.")
    return meets(Bound.of(match, bare=ge), sum(count > 0 for count in hits), len(hits), "lines")


def meets(wanted: Bound, covered: int, total: int, what: str, detail: str = "") -> str:
    # Rounded down, so that a near miss does not read as a hit.
    feedback = f"{covered} of {total} {what} are covered ({1000 * covered // total / 10:g}%).{detail}"
    if not wanted.holds(Decimal(100 * covered) / total):
        raise Unmet(feedback)
    return feedback


def new_lines(change: Change, hits: dict[int, int] | None) -> Iterator[tuple[int, bool]]:
    """Each new line of code, and whether it ran. Code that the report leaves out did not."""
    is_python = change.path.endswith(".py")
    if hits is None or not (is_python or any(line.target_line_no in hits for line in change.added)):
        yield from ((line.target_line_no or 0, False) for line in change.added if holds_code(line))
        return
    listed = sorted(hits)
    for hunk in change.hunks:
        previous = ""
        for line in hunk.target_lines():
            number, text = line.target_line_no or 0, line.value.strip()
            if is_python and number in hits and text[:1] in ("", "#"):
                raise Unmet(f"The coverage report is of other code: it counts {change.path}:{number}, which has none.")
            if line.is_added and number in hits:
                yield number, hits[number] > 0
            elif line.is_added and is_python and starts_statement(text, previous):
                yield number, False
            elif line.is_added and holds_code(line) and (above := bisect(listed, number)):
                # The line may continue a statement that did not run.
                yield from () if hits[listed[above - 1]] else [(listed[above - 1], False)]
            previous = previous if text[:1] in ("", "#") else text


def holds_code(line: Line) -> bool:
    return not NOT_CODE.match(line.value.strip())


def starts_statement(text: str, previous: str) -> bool:
    return bool(STATEMENT.match(text) or (CALL.match(text) and not previous.endswith(tuple("([{,\\"))))


CHECKS = (
    Check(
        new_code_covered,
        rf"{ALL}{NEW_CODE} {BE}(?:fully |completely )?{COVERED}",
        rf"{ALL}{NEW_CODE} {HAS} (?:(?:full )?test coverage|(?:unit )?tests|a test)",
        rf"{THE}tests (?:{MUST} )?(?:cover|exercise) {ALL}{NEW_CODE}",
        rf"{THERE_IS}no (?:(?:uncovered|untested) {FRESH}|{FRESH} (?:uncovered|untested)) (?:code|lines)",
        rf"no {FRESH} (?:code|lines?) {BE}(?:left )?(?:uncovered|untested)",
        rf"{CHANGE} {BE}(?:fully )?covered{BY_TESTS}",
        rf"{PERCENT} of {NEW_CODE} {BE}{COVERED}",
        rf"{ALL}{NEW_CODE} {BE}{PERCENT} {COVERED}",
        rf"{ALL}{NEW_CODE} {BE}{COVERED} (?:by |to |at )?{PERCENT}",
        rf"{ALL}{NEW_CODE} {HAS} {PERCENT} {COVERAGE}",
        rf"{THE}tests (?:{MUST} )?cover {PERCENT} of {NEW_CODE}",
        rf"{THE}(?:(?:diff|patch|new[ -]code) coverage|{COVERAGE} (?:of|on|for) {NEW_CODE}):? {BE}(?:of )?{PERCENT}",
        rf"{PERCENT} (?:(?:diff|patch) coverage|{COVERAGE} (?:of|on|for) {NEW_CODE})",
    ),
    Check(
        total_covered,
        rf"{THE}(?:(?:total|overall|project) )?{COVERAGE}:? {STAYS}(?:of )?{PERCENT}",
        rf"{PERCENT} (?:(?:total|overall) )?{COVERAGE}",
    ),
)
