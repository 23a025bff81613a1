import json
import os
import pty
import re
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest
import typer

from support.files import EXAMPLE, review_request
from support.processes import TIEOUT, running, tieout, wait_for
from tieout.terminal.reading import amount
from tieout.warming import will_recalculate

NO_CASH = "USD,Jan 2027,Feb 2027,Mar 2027\nRevenue,10000,11000,12000\nTotal operating expenses,40000,40000,40000\n"
BAD_FILES = {
    "empty.xlsx": (b"", "is empty"),
    "cut.xlsx": (EXAMPLE.read_bytes()[:4000], "corrupt"),
    "letter.csv": (b"Dear reader,\nthis is a letter.\n", "does not look like a financial model"),
    "absent.xlsx": (None, "No such file"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_bad_input_is_refused_in_a_sentence(name, tmp_path):
    content, cause = BAD_FILES[name]
    if content is not None:
        (tmp_path / name).write_bytes(content)

    done = tieout("review", tmp_path / name, "--out", tmp_path / "out")

    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert cause in done.stderr
    assert not (tmp_path / "out").exists()


def test_a_saved_review_verifies_until_it_is_changed(tmp_path):
    assert "Runway" in tieout("review", EXAMPLE, "--out", tmp_path).stdout
    assert tieout("verify", tmp_path).returncode == 0

    report = json.loads((tmp_path / "report.json").read_text())
    report["inputs"]["series"]["cash"]["points"][0]["value"] += 1
    (tmp_path / "report.json").write_text(json.dumps(report))

    done = tieout("verify", tmp_path)
    assert (done.returncode, done.stdout[:14]) == (1, "STALE_ARTIFACT")


def test_one_bad_line_spoils_only_its_own_reply():
    lines = ["{broken", json.dumps(review_request(), default=str), '{"kind": "guess"}', '{"kind": "lint", "model": 7}']

    done = tieout("batch", "-", input="\n".join(lines))

    outcomes = [json.loads(line)["outcome"] for line in done.stdout.splitlines()]
    assert outcomes == ["refused", "failed", "refused", "refused"]


@pytest.mark.parametrize("typed", ["1200000", "1,200,000", "$1.2M", "1200k", "1.2e6", " €1,200,000.00 "])
def test_an_amount_is_read_as_people_type_it(typed):
    assert amount(typed) == 1_200_000


@pytest.mark.parametrize("typed", ["1,2M", "0,500", "1.200.000", "lots"])
def test_a_doubtful_amount_is_not_guessed(typed):
    with pytest.raises(typer.BadParameter, match="is not an amount"):
        amount(typed)


def test_a_founder_who_mistypes_an_answer_is_asked_again(tmp_path):
    (tmp_path / "plan.csv").write_text(NO_CASH)
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"lots\n$1.2M\nDecember\n2026-12\n\n")

    with running(*TIEOUT, "review", "plan.csv", "--out", "out", stdin=terminal, stdout=terminal, cwd=tmp_path) as asked:
        os.close(terminal)
        with suppress(OSError), os.fdopen(keyboard, "rb") as screen:  # On Linux, the output ends in an error.
            screen.read()
        assert asked.wait() == 1

    company = json.loads((tmp_path / "out/report.json").read_text())["position"]["company"]
    assert (company["cash"], company["cash_date"], company["burn"]) == (1_200_000, "2026-12", None)


def test_a_file_with_no_formulas_is_not_said_to_have_sound_ones(tmp_path):
    (tmp_path / "plan.csv").write_text(NO_CASH)

    done = tieout("review", "plan.csv", "--out", "out", cwd=tmp_path)

    for shown in (done.stdout, *((tmp_path / "out" / name).read_text() for name in ("report.html", "report.md"))):
        assert "Not checked: no formula could be read" in shown
        assert "No error" not in shown


def test_help_names_no_python_type():
    shown = tieout("--help").stdout + tieout("review", "--help").stdout

    assert "--json" in shown
    assert not re.search(r"<(bool|str|list)", shown)


def test_help_loads_nothing_that_only_an_audit_needs():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "tieout", "--help"], capture_output=True, text=True
    )

    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert loaded & {"typer", "pydantic", "asyncio"} == {"typer"}


def test_extract_asks_claude_when_told_to(claude, tmp_path):
    (tmp_path / "plan.csv").write_text(NO_CASH + "In the kitty,468000,436800,406400\n")

    tieout("extract", tmp_path / "plan.csv")
    assert not claude.requests
    tieout("extract", tmp_path / "plan.csv", "--claude")
    assert claude.requests


def test_a_batch_that_is_killed_leaves_no_worker_behind(tmp_path):
    requests = tmp_path / "requests.jsonl"
    requests.write_text(f"{json.dumps({'kind': 'review', 'model': str(EXAMPLE)})}\n" * 500)

    with running(*TIEOUT, "batch", requests, stdout=subprocess.PIPE) as batch:
        batch.stdout.readline()
        family = psutil.Process(batch.pid).children(recursive=True)

    assert len(family) > 2
    assert wait_for(lambda: all(map(has_ended, family)), seconds=30)


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.parametrize(
    ("requests", "expected"),
    [(['{"kind": "review", "model": "a.xlsx"}'], True), (['{"kind": "judge"}'], False), (['{"model": 1}'] * 2, False)],
)
def test_only_a_lone_workbook_in_a_batch_starts_the_child_early(requests, expected, tmp_path):
    (tmp_path / "requests.jsonl").write_text("\n".join(requests))

    assert will_recalculate(["batch", str(tmp_path / "requests.jsonl")]) is expected
