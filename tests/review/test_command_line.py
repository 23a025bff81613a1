import json

import pytest

from support.files import EXAMPLE, review_request
from support.processes import tieout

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
