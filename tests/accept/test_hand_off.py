import shutil

import pytest
from lxml import etree

from support.claude import material
from support.files import ROOT
from support.handoffs import accept, decided, diff, junit
from support.processes import tieout
from tieout import Client
from tieout.uploads.criteria import read_criteria
from tieout.uploads.sources import Upload
from tieout_contracts.base import Refusal

EXAMPLE = ROOT / "examples" / "handoff"
TWO = ["All tests pass", "No new TODOs"]


def audit(*evidence, criteria=TWO, **request):
    return Client().audit({"kind": "accept", "criteria": criteria, "evidence": list(evidence)} | request)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "\ufeffAll tests pass\r\n\r\nNo new TODOs\r\n"),
        ("a.md", "## Acceptance criteria\n- [x] All tests\n  pass\n2. No new TODOs"),
        ("a.yaml", "- All tests pass\n- No new TODOs"),
        ("a.yml", "criteria: [All tests pass, No new TODOs]"),
        (
            "a.md",
            "---\nvalidators:\n- criteria: All tests pass\n- criteria:\n  - No new TODOs\n---\nYou implement plans.",
        ),
    ],
)
def test_criteria_are_read_in_each_form(name, text):
    assert read_criteria(name, text.encode()) == TWO


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_criteria_are_read_however_they_were_saved(encoding):
    assert read_criteria("a.txt", "The tests don’t fail".encode(encoding)) == ["The tests don’t fail"]


@pytest.mark.parametrize("name", ["second.diff", "second.txt"])
def test_a_diff_in_utf_16_counts_like_any_other(name):
    clean, marked = diff("a.py", "a = 1\n", "a = 2\n"), diff("b.py", "b = 1\n", "b = 1\n# TODO: check\n")

    reply = audit(Upload("first.diff", clean.encode()), Upload(name, marked.encode("utf-16")), criteria=TWO[1:])

    assert reply.result["criteria"][0]["feedback"] == "New marker at b.py:2."


@pytest.mark.parametrize("text", ["- Tests pass\n- coverage: 80%", "- [", "validators: [tests]"])
def test_a_criterion_is_never_dropped_in_silence(text):
    with pytest.raises(Refusal, match="cannot be read as criteria"):
        read_criteria("a.yaml", text.encode())


@pytest.mark.parametrize("criteria", [[], [" "]])
def test_no_criteria_is_a_refusal(criteria):
    assert audit(EXAMPLE, criteria=criteria).outcome == "refused"


def test_a_missing_file_is_unreadable_evidence(tmp_path):
    reply = audit(tmp_path / "absent.diff")

    assert (reply.outcome, reply.result["verdict"]) == ("failed", "rejected")
    assert {row["feedback"] for row in reply.result["criteria"]} == {"no handoff evidence found"}


def test_a_summary_its_folder_and_its_files_give_the_same_review():
    criteria = read_criteria("a.yaml", (EXAMPLE / "criteria.yaml").read_bytes())
    files = [EXAMPLE / name for name in ("change.diff", "junit.xml", "coverage.lcov")]

    result = audit(EXAMPLE / "handoff.md", criteria=criteria).result

    assert [row["passed"] for row in result["criteria"]] == [True, True, True, True, False]
    assert audit(EXAMPLE, criteria=criteria).result == result
    assert audit(*files, criteria=criteria, before=EXAMPLE / "before", after=EXAMPLE / "after").result == result


@pytest.mark.parametrize("pointer", ["../junit.xml", "{outside}", "linked-junit.xml", "absent-junit.xml"])
def test_a_summary_reaches_nothing_outside_its_folder(tmp_path, pointer):
    outside, folder = shutil.copy(EXAMPLE / "junit.xml", tmp_path), tmp_path / "handoff"
    folder.mkdir()
    (folder / "linked-junit.xml").symlink_to(outside)
    (folder / "handoff.md").write_text(f"See [the report]({pointer.format(outside=outside)}). {'x.' * 300}y")

    [row] = audit(folder / "handoff.md", criteria=["Tests pass"]).result["criteria"]

    assert (row["passed"], "could not be read" in row["feedback"]) == (False, True)


def test_the_command_writes_junit_xml(tmp_path):
    report = tmp_path / "ci" / "accept.xml"

    done = tieout("accept", EXAMPLE, "--criteria", EXAMPLE / "criteria.yaml", "-c", "<b>\x1b & x", "--junit", report)

    assert done.returncode == 1
    assert "billing/invoice.py:6" in done.stdout
    assert [case.get("name") for case in etree.parse(report).iterfind("testcase[failure]")] == [
        "All new code is covered by a test",
        "<b>  & x",
    ]
    assert tieout("accept", EXAMPLE, "-c", "Tests pass").returncode == 0


LOGGED = "Refunds are logged"
FILES = {
    "a.diff": "Subject: refunds are logged for sure\n\n"
    + diff("app.py", "x = 1\n", "x = 1\nlog.info('refund %s', x)\n"),
    "handoff.md": "Refunds are logged, I promise.",
    "junit.xml": junit(test_a="failure"),
}


def opinion(**changed):
    return {
        "number": 1,
        "reason": "It logs.",
        "met": True,
        "file": "a.diff",
        "quotation": "log.info('refund %s', x)",
    } | changed


def test_claude_passes_a_criterion_with_a_quotation_from_the_evidence(claude):
    claude.answer = lambda body: {"opinions": [opinion()]}

    result = accept(
        [LOGGED, "The code is good", "Tests pass and refunds are logged", "No new TODOs"], FILES, claude=True
    )

    assert [(row["passed"], row["decided_by"]) for row in result["criteria"]] == [
        (True, "claude"),
        (False, "code"),
        (False, "code"),
        (True, "code"),
    ]
    [sent] = map(material, claude.requests)
    assert ([row["text"] for row in sent["criteria"]], "I promise" in str(sent)) == ([LOGGED], False)


@pytest.mark.parametrize(
    "answer",
    [
        {"opinions": [opinion(met=False)]},
        {"opinions": [opinion(quotation="log.info('refund made')")]},
        {"opinions": [opinion(quotation="log")]},
        {"opinions": [opinion(quotation="refunds are logged for sure")]},
        {"opinions": [opinion(file="handoff.md", quotation="Refunds are logged, I promise.")]},
        {"opinions": [opinion(), opinion(met=False)]},
        {"opinions": []},
        401,
    ],
)
def test_no_other_answer_from_claude_passes_it(claude, answer):
    claude.answer = lambda body: answer

    row = decided(LOGGED, FILES, claude=True)

    assert (row["passed"], "Claude" in row["feedback"], len(claude.requests)) == (False, True, 1)


def test_nothing_goes_to_claude_unless_asked(claude):
    assert (decided(LOGGED, FILES)["passed"], claude.requests) == (False, [])
