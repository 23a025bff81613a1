import json

import pytest

from support.files import review_request
from support.handoffs import accept, decided, diff, junit, lcov, passing
from tieout import Client

NO_TODO, COVERED, COMPATIBLE = "No new TODOs", "New code is covered", "The public API stays compatible"
CLEAN = diff("app.py", "x = 1\n", "x = 1\ny = 2\n")


@pytest.mark.parametrize(
    ("before", "after", "passed"),
    [
        ("# TODO: round the total\n", "# TODO: round the grand total\n", True),
        ("# TODO: round\nx = 1\n", "x = 1\nif x:\n    # TODO: round\n", True),
        ("x = 1\n", "todo_list = mastodon\n", True),
        ("# TODO: round the total\n", "# TODO: check passwords\n", False),
        ("# TODO: round\n", "# TODO: round\n# TODO: round\n", False),
        ("# TODO: round\n", "# TODO: round FIXME: leaks\n", False),
        ("x = 1\n", "x = 1  # todo later\n", False),
        ("x = 1\n", "todo!()\n", False),
    ],
)
def test_only_a_new_marker_is_new(before, after, passed):
    assert decided(NO_TODO, {"a.diff": diff("app.py", before, after)})["passed"] == passed


@pytest.mark.parametrize(
    "text", ["", "Not a diff.\n", CLEAN[:-7], CLEAN + "+# TODO\n", "--- a/x\n+++ b/x\n", CLEAN + "Only in b: new.py\n"]
)
def test_a_broken_diff_is_no_evidence(text):
    result = accept([NO_TODO], {"a.diff": text})

    assert (result["verdict"], result["criteria"][0]["feedback"]) == ("rejected", "no handoff evidence found")


def test_an_unreadable_file_spoils_the_evidence_of_its_kind():
    files = {"a.diff": CLEAN, "a.xml": junit(test_a="passed"), "b.xml": "<testsuite><testc"}

    assert passing([NO_TODO, "Tests pass"], files) == [NO_TODO]


def test_a_diff_saved_on_windows_reads_the_same():
    assert decided("Only app.py changed", {"a.diff": "\ufeff" + CLEAN.replace("\n", "\r\n")})["passed"]


def test_a_move_changes_both_paths():
    moved = "diff --git a/core/a.py b/src/a.py\nsimilarity index 100%\nrename from core/a.py\nrename to src/a.py\n"
    criteria = ["Only src/ changed", "core/ is unchanged", "core/a.py exists", "src/a.py exists"]

    assert passing(criteria, {"a.diff": moved}) == ["src/a.py exists"]


def test_white_space_is_no_update():
    assert not decided("README.md was updated", {"a.diff": diff("README.md", "A\n", "A \n\n")})["passed"]


@pytest.mark.parametrize(
    "report",
    [
        junit(),
        junit(test_a="skipped"),
        junit(test_a="passed", test_b="error"),
        '<testsuite errors="1"><testcase name="test_a"/></testsuite>',
        '<testsuite><testcase name="test_a"/><error/></testsuite>',
        '<testsuite><testcase name="test_a" status="notrun"/></testsuite>',
        '<testsuite tests="40" failures="0"/>',
    ],
)
def test_a_report_with_no_run_or_any_fault_is_no_pass(report):
    assert passing(["Tests pass", "No failing tests"], {"junit.xml": report}) == []


def test_an_old_skip_is_let_by_and_a_new_one_is_not():
    report = {"junit.xml": junit(test_a="passed", test_b="skipped")}
    skipping = diff("tests/test_app.py", "def test_b():\n", "@pytest.mark.skip\ndef test_b():\n")

    assert passing(["Tests pass", "test_b passes"], report | {"a.diff": CLEAN}) == ["Tests pass"]
    assert not decided("Tests pass", report | {"a.diff": skipping})["passed"]


def cobertura(source, filename, hits):
    lines = "".join(f'<line number="{line}" hits="{count}"/>' for line, count in hits.items())
    unit = f'<class filename="{filename}"><lines>{lines}</lines></class>'
    return f"<coverage><sources><source>{source}</source></sources><packages>{unit}</packages></coverage>"


@pytest.mark.parametrize(
    ("report", "passed"),
    [
        (cobertura("/ci/repo/shop", "app.py", {1: 1, 3: 1}), True),
        (cobertura("C:\\repo", "shop\\app.py", {1: 1, 3: 1}), True),
        (lcov("./shop/app.py", {1: 1, 3: 0}) + lcov("shop/app.py", {1: 0, 3: 2}), True),
        (cobertura("/ci/repo/shop", "app.py", {1: 1, 3: 0}), False),
        (cobertura("/ci/repo/admin", "app.py", {1: 1, 3: 1}), False),
        (lcov("app.py", {1: 1, 3: 1}), False),
        (lcov("/repo/vendor/shop/app.py", {1: 1, 3: 1}) + lcov("/repo/main.py", {1: 1}), False),
        (lcov("shop/app.py", {1: 1}), False),
        (lcov("shop/app.py", {1: 1, 2: 1, 3: 1}), False),
    ],
)
def test_new_code_is_covered_only_by_a_report_of_that_very_code(report, passed):
    change = diff("shop/app.py", "x = 1\n", "x = 1\n# Why.\nprint(x)\n") + diff("tests/test_a.py", None, "a = 1\n")

    assert decided(COVERED, {"a.diff": change, "cov.xml" if "<" in report else "lcov.info": report})["passed"] == passed


def test_a_module_that_is_merely_called_tests_needs_coverage():
    assert not decided(COVERED, {"a.diff": diff("lab/tests.py", None, "x = 1\n"), "a.lcov": lcov("a.py", {1: 1})})[
        "passed"
    ]


def test_an_edit_inside_a_statement_needs_that_statement_to_run():
    change = {"a.diff": diff("app.py", "f(\n    1,\n)\n", "f(\n    g(2),\n)\n")}

    assert [decided(COVERED, change | {"a.lcov": lcov("app.py", {1: n})})["passed"] for n in (0, 1)] == [False, True]


def test_a_near_miss_is_not_rounded_up():
    report = lcov("app.py", {line: int(line > 2001) for line in range(1, 10001)})

    assert "(79.9%)" in decided("Coverage is at least 80%", {"a.lcov": report})["feedback"]
    assert passing(["Coverage is at least 80%", "Coverage is at least 79%"], {"a.lcov": report}) == [
        "Coverage is at least 79%"
    ]


PACKAGE = {
    "src/shop/__init__.py": "from shop._sums import total\n__version__ = '1'\n",
    "src/shop/_sums.py": "def total(a, b=0): ...\ndef spare(): ...\n",
    "src/shop/cart.py": "import dataclasses\n@dataclasses.dataclass\nclass Cart:\n  size: int\n  def add(self): ...\n",
}


@pytest.mark.parametrize(
    ("path", "old", "new", "passed"),
    [
        ("_sums.py", "b=0", "b=0, c=1", True),
        ("_sums.py", "def spare(): ...", "", True),
        ("__init__.py", "'1'", "'2'\nraise SystemExit", True),
        ("_sums.py", "b=0", "b", False),
        ("_sums.py", "b=0", "b=1", False),
        ("_sums.py", "def total", "async def total", False),
        ("_sums.py", "def total", "def sum_up", False),
        ("__init__.py", "from shop._sums import total", "", False),
        ("cart.py", "def add", "def put", False),
        ("cart.py", "size: int", "size: int\n  owner: str", False),
        ("cart.py", "class Cart:", "from other import Cart\nclass _Cart:", False),
        ("cart.py", "class Cart:", "class Cart(", False),
        ("cart.py", "", None, False),
    ],
)
def test_the_public_api_is_compared_without_running_it(path, old, new, passed):
    after = dict(PACKAGE)
    code = after.pop(f"src/shop/{path}")
    after |= {} if new is None else {f"src/shop/{path}": code.replace(old, new)}
    sides = {
        f"{side}/{name}": text for side, tree in (("before", PACKAGE), ("after", after)) for name, text in tree.items()
    }

    assert decided(COMPATIBLE, sides)["passed"] == passed


def test_sources_must_be_those_of_the_diff():
    old = "def a(): ...\ndef b(): ...\n"
    change = {"a.diff": diff("app.py", old, "def a(): ...\n")}

    for sources in ({}, {"before/app.py": old, "after/app.py": old}, {"before/x.py": "", "after/x.py": ""}):
        assert "needs the sources of app.py" in decided(COMPATIBLE, change | sources)["feedback"]


def test_an_api_in_another_language_is_not_vouched_for():
    change = {"a.diff": diff("api.go", "func A()\n", "func B()\n")}

    assert passing([COMPATIBLE, "The public Python API is unchanged"], change) == ["The public Python API is unchanged"]


def test_sources_show_new_markers_but_not_what_else_changed():
    sides = {"before/app.py": "x = 1\n", "after/app.py": "x = 2\n"}

    assert passing([NO_TODO, "src/ is unchanged", "Only app.py changed"], sides) == [NO_TODO]
    assert not decided(NO_TODO, sides | {"after/new.py": "# TODO"})["passed"]


@pytest.mark.parametrize(
    "data", [{"runway": None}, {"runway": "20"}, {"runway": True}, {"runway": float("inf")}, {"rival": {"runway": 30}}]
)
def test_only_a_number_under_the_name_given_meets_a_bound(data):
    assert not decided("Runway is at least 1 month", {"a.json": json.dumps(data)})["passed"]


def test_a_bound_holds_in_every_file_and_under_every_reading():
    files = {"a.json": '{"uptake": 0.9, "cost": 1}', "b.json": '{"cost": 9}'}
    criteria = ["Uptake is at least 2%", "Cost is under 5", "Cost in a.json is under 5", "Uptake is at least 0.9"]

    assert passing(criteria, files) == criteria[2:]


@pytest.fixture(scope="module")
def review():
    return Client().audit(review_request()).to_json()


def test_a_review_is_gated_on_its_own_figures(review):
    report = review["result"]
    months, score = report["runway"]["static_months"], report["checklist"]["score_pct"]
    margin = 100 * next(m["value"] for m in report["unit_economics"]["metrics"] if m["name"] == "gross_margin")

    for document in (review, report):
        for words, value, unit in (
            ("Runway", months, " months"),
            ("The score", score, "%"),
            ("Gross margin", margin, "%"),
        ):
            criteria = [f"{words} is at least {value + offset:.2f}{unit}" for offset in (-0.1, 0.1)]
            assert passing(criteria, {"report.json": json.dumps(document)}) == criteria[:1]


def test_null_months_pass_only_when_cash_lasts(review):
    def with_runway(runway):
        return {"report.json": json.dumps(review["result"] | {"runway": runway})}

    runway = review["result"]["runway"]
    scenarios = [scenario | {"months": None} for scenario in runway["scenarios"]]
    lasting = runway | {"static_months": None, "scenarios": scenarios}
    criteria = ["Runway is at least 18 months", "Runway is at least 6 years", "Runway is under 90 months"]

    assert passing(criteria, with_runway(lasting)) == criteria[:1]
    assert passing(criteria, with_runway(lasting | {"scenarios": []})) == []
    assert passing(criteria[:1], with_runway(lasting | {"scenarios": [scenarios[0] | {"months": 17.9}]})) == []
    assert passing(criteria, with_runway(None)) == []


@pytest.mark.parametrize("names", [("before.py", "after.py"), ("api_before.py", "api_after.py")])
def test_a_files_name_may_give_its_side(names):
    verdicts = [
        decided(COMPATIBLE, dict(zip(names, ("def a(): ...", f"def {new}(): ..."), strict=True))) for new in "ab"
    ]

    assert [row["passed"] for row in verdicts] == [True, False]


@pytest.mark.parametrize(
    ("header", "criterion"),
    [
        ('--- "a/caf\\303\\251.py"\n+++ "b/caf\\303\\251.py"\n', "café.py was changed"),
        ("--- old/a.py\t2026-01-01 10:00:00\n+++ new/a.py\t1970-01-01 00:00:00\n", "a.py was deleted"),
    ],
)
def test_paths_are_read_as_git_and_diff_write_them(header, criterion):
    assert decided(criterion, {"changes.txt": header + "@@ -1 +0,0 @@\n-x = 1\n"})["passed"]


def test_a_reviews_metric_is_compared_only_in_its_own_unit(review):
    met = ["LTV/CAC is at least 0.1x", "CAC payback is under 50 years", "CAC is above $1"]
    unmet = ["CAC is above €1", "Gross margin is at least 0.5", "CAC payback is under 99 days", "CAC is below $1"]

    assert passing(met + unmet, {"report.json": json.dumps(review)}) == met
