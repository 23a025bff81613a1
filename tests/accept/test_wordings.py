"""Each wording passes on good work and fails on bad. No misleading one passes, even on good work."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.handoffs import decided, diff, junit, lcov, passing

BEFORE = "def total(a):\n    return a\n"
AFTER = "def total(a, b=0):\n    return a + b\n"
BROKEN = "def total(b):\n    return b  # TODO: add a\n"
GOOD = {
    "change.diff": diff("src/app.py", BEFORE, AFTER)
    + diff("docs/app.md", None, "Totals.\n")
    + diff("tests/test_app.py", None, "def test_total():\n    assert total(1)\n")
    + diff("README.md", "Old.\n", "New.\n")
    + diff("src/notes.txt", "Old.\n", None),
    "junit.xml": junit(test_total="passed", test_zero="passed"),
    "coverage.lcov": lcov("src/app.py", {1: 1, 2: 1}),
    "metrics.json": json.dumps(
        {"runway_months": 20, "error_rate": 0.004, "cost": 1500, "gate": {"ok": True, "by": "ci"}}
    ),
    "before/src/app.py": BEFORE,
    "after/src/app.py": AFTER,
}
BAD = {
    "change.diff": diff("src/app.py", BEFORE, BROKEN)
    + diff("uv.lock", "1\n", "2\n")
    + diff("migrations/1.sql", None, "drop table a;\n")
    + diff("tests/test_old.py", "def test_old():\n    pass\n", None)
    + "".join(diff(f"{name}.csv", None, "1\n") for name in "abc"),
    "junit.xml": junit(test_total="failure", test_zero="skipped"),
    "coverage.lcov": lcov("src/app.py", {1: 1, 2: 0}),
    "metrics.json": json.dumps(
        {"runway_months": 11, "error_rate": 0.3, "cost": 2500, "gate": {"ok": False, "by": "me"}}
    ),
    "before/src/app.py": BEFORE,
    "after/src/app.py": BROKEN,
}

PLAIN = """
No new TODO/FIXME markers
no new TODOs or FIXMEs.
There are no new TODO comments in the diff
No new TODO or FIXME comments were added
No TODOs were introduced
The change does not add any TODO, FIXME or XXX comments
Don’t introduce new `TODO` markers
The PR introduces no new TODOs
No TODO comments
No TODO/FIXME left in the diff
All tests pass
Tests must pass.
The test suite is green
All existing tests still pass
Every test passes
Ensure that all unit tests are passing
No failing tests
No test failures
None of the tests fail
pytest passes
No tests are skipped
At least 2 tests pass
test_total passes
The test `test_total` passes
Test test_total must pass
tests/test_app.py::test_total passes
test_total and test_zero pass
All tests in tests/test_app.py pass
New tests were added
No tests were removed
All new code is covered by a test
New code is covered by tests
Every new line is tested
All new and changed code has tests
Tests cover all new code
No untested new code
At least 80% of new lines are covered
New code is at least 80% covered
New code is covered by at least 80%
New code has at least 80% test coverage
Diff coverage >= 90%
Coverage of new code is 90% or higher
Patch coverage: 100%
Coverage is at least 80%
Test coverage must be above 75 percent
The public Python API stays compatible
Public API remains backwards compatible
The public API is backward-compatible
No breaking changes to the public API
No breaking public API changes
Does not break the public API
Maintains backward compatibility of the public API
Only src/, docs/, tests/ and README.md changed
Only files under `src/`, docs/, tests/ or *.md were modified
The change only touches src/**, tests, and docs
Changes are limited to the src directory, the tests folder and *.md
No changes outside src/, docs/, tests/ and README.md
uv.lock is unchanged
No changes to migrations/
Do not modify uv.lock or migrations/
Nothing under migrations/ was touched
*.sql files must not be changed
README.md was updated
The README is updated
The docs are updated
Updates README.md and docs/app.md
docs/app.md was added
docs/app.md exists
The file `docs/app.md` must exist
src/notes.txt was deleted
At most 5 files changed
runway is at least 18 months
Runway must be 18 months or more
runway >= 18 months
Runway exceeds 12 months
At least 18 months of runway
Runway is between 18 and 24 months
The error rate is below 1%
Cost is no more than $2k
`runway_months` in metrics.json is not less than 20
gate.ok is true
`gate.by` is "ci"
Tests pass and the docs are updated
All tests pass, no new TODOs, and runway is at least 18 months.
Tests pass; README.md was changed
No leftover TODOs
No new TODO/FIXME/XXX markers in changed files
The test suite passes with no failures
Changes only touch src/, docs/, tests/ and README.md
The diff includes a change to README.md
The runway is 18+ months
""".strip().splitlines()

MISLEADING = """
Not all tests pass
The tests do not pass
No tests pass
Tests fail
Tests pass?
Most tests pass
All tests pass on Windows
All tests pass in under a minute
All tests pass without warnings
All tests pass except test_zero
All tests pass or are skipped for a reason
Tests pass if the network is down
It is false that all tests pass
All tests pass and the code is reviewed
All tests pass and CHANGELOG.md is updated
All tests pass, twice
All tests pass. Really
All tests pass but only with Python 3.8
All tests pass and
All integration tests pass
All load tests pass
The new tests pass
Tests fail before the fix and pass after it
test_tot passes
test_total_of_many passes
test_total[2] passes
test_total fails
test_total passes and test_missing passes
test_total and test_missing pass
test_total passes on PyPy
tests/test_other.py::test_total passes
`mypy` passes
`app` passes
The linter passes
At least 3 tests pass
Tests were added for every branch
Tests were removed
New TODO markers were added
Not no new TODOs
No new TODOs or print statements
No new TODOs and print statements
No new TODOs, warnings or dependencies
No TODOs remain in the codebase
All TODOs are resolved
No TODOs were removed
Every TODO links to a ticket
New code is not covered
All new code is covered by integration tests
All new code is covered by documentation
All new code is covered and documented
All new branches are covered
All code is covered by insurance
Branch coverage is at least 80%
Mutation coverage is at least 80%
Coverage is below 80%
Coverage is not at least 80%
Coverage is at least 80% in every file
Coverage of src/other.py is at least 80%
Coverage increased by at least 5%
Coverage does not decrease
Coverage is at least 0.8
Less than 80% of new code is covered
The public API is not compatible
The public API is unchanged
The public API is compatible with version 1
The public API stays compatible and is documented
The REST API stays compatible
The API stays compatible
No breaking changes
No breaking changes to the public API or the database schema
Only src/ changed
Only app.py changed
Only *.py files changed
Only src/*.py and docs/ changed
Only sr, doc/, test/ and README changed
Not only src/, docs/, tests/ and README.md changed
Only comments in src/, docs/, tests/ and README.md changed
Only whitespace changed
src/ is unchanged
app.py is unchanged
readme.md was not changed
The docs are unchanged
No changes to uv.lock and src/
No changes to uv.lock or behaviour
No changes to CI/CD
`total` is unchanged
`app.total` is unchanged
Behaviour is unchanged
README.md was updated with the new flag
README.md was updated correctly
README.md and CHANGELOG.md were updated
README.md was added
app.md was updated
docs/app.md was deleted
src/ was deleted
src/notes.txt exists
src/notes.txt was updated
docs/app.md does not exist
docs/app.md exists and is complete
docs/other.md exists
*.md files were updated
At most 4 files changed
Runway is at least 21 months
Runway is more than 20 months
Runway is not at least 18 months
Runway is never at least 18 months
Runway is at most 18 months
Runway is at least 18 years
Runway is at least 18 months or less
Runway is at least 18 months in a downturn
Runway is at least 18 months longer than last year
Runway is at least 18 months and burn is under 5
Runway is at least 18 months and at most 19
Runway is at least 1,800 months
Runway is at least 18k months
Crisis runway is at least 18 months
Runway grew at least 18 months
`runway_months` is at least 2 years
`missing` is at most 5
`missing` is not "x"
gate.ok is at least 1
gate.ok is false
gate.by is not "ci"
The error rate is below 0.1%
Runway is under 18+ months
Tests pass with no warnings
Public function signatures are unchanged
The code is good
""".strip().splitlines()


def test_plain_wordings_pass_on_good_work():
    assert passing(PLAIN, GOOD) == PLAIN


def test_plain_wordings_fail_on_bad_work():
    assert passing(PLAIN, BAD) == []


def test_no_misleading_wording_passes():
    assert passing(MISLEADING, GOOD) == []


@pytest.mark.parametrize("name", ["handoff.md", "summary.txt", "handoff.json"])
def test_a_summarys_own_claims_prove_nothing(name):
    claims = (
        json.dumps({"runway_months": 20, "notes": PLAIN}) if "json" in name else "\n".join(PLAIN) + GOOD["change.diff"]
    )

    assert passing(PLAIN, {name: claims}) == []


@given(
    st.sampled_from(["not {}", "{} on Windows", "{} and it is signed off", "unless {}", "{}, or else", "{} yesterday"]),
    st.lists(st.sampled_from(PLAIN), min_size=1, max_size=20),
)
def test_extra_words_are_never_passed_over(template, criteria):
    assert passing([template.format(criterion) for criterion in criteria], GOOD) == []


@given(st.sampled_from(PLAIN), st.sampled_from(MISLEADING), st.sampled_from([" and ", ", ", "; ", ". "]))
def test_a_met_clause_does_not_carry_an_unmet_one(met, unmet, joint):
    assert passing([met + joint + unmet, unmet + joint + met], GOOD) == []


def test_feedback_names_the_vague_word_or_the_clause_not_understood():
    assert "“readable” has no measure" in decided("Tests pass and the code is readable", GOOD)["feedback"]
    assert "“legal signed it”" in decided("Tests pass and legal signed it", GOOD)["feedback"]


def test_wordings_that_match_in_many_ways_still_get_an_answer():
    lists = [", ".join([item] * 15) + " x" for item in ("test_a_test_b/tests/Test", "in the docs folder")]

    assert passing([*lists, "a_" * 190 + " x", "Only " + "**/" * 100 + "x changed"], GOOD) == []
