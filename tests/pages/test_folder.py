"""What a review leaves on disk."""

import csv
import json

import openpyxl
import pytest

from support.files import EXAMPLE
from support.pages import write_plan
from support.processes import tieout
from tieout.reports.folder import files_of, verify
from tieout.reports.saving import save, set_aside
from tieout_contracts.audits.review import Report
from tieout_contracts.base import Refusal


def listing(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_rerun_that_stops_or_is_refused_leaves_no_earlier_file_in_place(tmp_path):
    model, out = write_plan(tmp_path), tmp_path / "out"
    tieout("review", model, "--out", out)
    (out / "notes.txt").write_text("mine")

    tieout("review", model, "--cash", 900_000, "--out", out)
    assert listing(out) == ["manifest.json", "notes.txt", "report.json", "report.md", "review.html"]

    done = tieout("review", model, "--stage", "unicorn", "--out", out)
    kept, *rest = listing(out)
    assert (done.returncode, rest, kept in done.stderr) == (2, ["notes.txt"], True)
    assert (out / kept / "review.html").is_file()


def test_the_annotated_copy_is_written_on_request_and_leaves_with_its_run(tmp_path):
    tieout("review", EXAMPLE, "--annotate", "--out", tmp_path)
    assert openpyxl.load_workbook(tmp_path / "annotated.xlsx")["Model"]["T9"].comment

    tieout("review", EXAMPLE, "--out", tmp_path)
    assert "annotated.xlsx" not in listing(tmp_path)


def test_a_missing_model_is_a_json_reply_too(tmp_path):
    done = tieout("review", "absent.xlsx", "--json", cwd=tmp_path)

    assert (done.returncode, json.loads(done.stdout)["outcome"], listing(tmp_path)) == (2, "refused", [])


def test_a_users_file_of_the_same_name_is_not_overwritten(tmp_path):
    (tmp_path / "report.md").write_text("mine")

    with pytest.raises(Refusal, match="not a file that Tieout wrote"):
        save({"report.json": "{}", "report.md": "ours"}, tmp_path)

    assert (set_aside(tmp_path), listing(tmp_path), (tmp_path / "report.md").read_text()) == (
        None,
        ["report.md"],
        "mine",
    )


def test_a_report_that_the_user_edited_is_kept(tmp_path):
    save({"report.md": "first"}, tmp_path)
    (tmp_path / "report.md").write_text("first, with my notes")

    kept = save({"report.md": "second"}, tmp_path)

    assert [(folder / "report.md").read_text() for folder in (kept, tmp_path)] == ["first, with my notes", "second"]


def test_a_manifest_cannot_name_a_file_outside_its_folder(tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    (out := tmp_path / "out").mkdir()
    (out / "manifest.json").write_text(json.dumps({"written_by": "tieout", "files": {"../thesis.txt": "0" * 64}}))

    assert set_aside(out) is None
    assert (tmp_path / "thesis.txt").read_text() == "mine"


@pytest.mark.parametrize("name", ["report.html", "explore.html", "review.html", "runway.json", "unit_economics.json"])
def test_verify_notices_any_changed_or_missing_file(example_reply, tmp_path, name):
    save(files_of(Report.model_validate(example_reply.result)), tmp_path)
    assert verify(tmp_path) == []

    (tmp_path / name).write_bytes((tmp_path / name).read_bytes().replace(b"1", b"2"))
    assert [name in fault for fault in verify(tmp_path)] == [True]
    (tmp_path / name).unlink()
    assert [name in fault for fault in verify(tmp_path)] == [True]


def test_verify_runs_the_gates_even_where_the_manifest_was_made_to_match(example_reply, tmp_path):
    forged = json.loads(json.dumps(example_reply.result))
    forged["position"]["figures"]["burn"]["value"] /= 2
    save(files_of(Report.model_validate(forged)), tmp_path)

    assert "belongs to another run or to other inputs" in verify(tmp_path)[0]


def test_a_report_from_before_a_key_was_added_still_verifies(example_reply, tmp_path):
    earlier = Report.model_validate(example_reply.result).model_dump_json(exclude_defaults=True)
    save({"report.json": earlier}, tmp_path)

    assert verify(tmp_path) == []


def test_a_portfolio_has_a_row_and_a_folder_for_each_model(tmp_path):
    (tmp_path / "empty.xlsx").touch()
    models = [write_plan(tmp_path, "=1+1.xlsx"), write_plan(tmp_path, "small.xlsx", unit=1000), tmp_path / "empty.xlsx"]
    out = tmp_path / "out"

    done = tieout("review", *models, "--out", out)

    rows = list(csv.DictReader((out / "portfolio.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["file"], row["outcome"], row["cash"], row["runway_months"]) for row in rows] == [
        ("'=1+1.xlsx", "failed", "500000.0", "12.7045"),
        ("small.xlsx", "needs_input", "", ""),
        ("empty.xlsx", "refused", "", ""),
    ]
    assert (done.returncode, "12.7 months" in done.stdout, "empty.xlsx is empty" in done.stdout) == (2, True, True)
    assert verify(out / "1-1-1") == []

    tieout("review", models[0], models[0], "--out", out)
    assert listing(out) == ["1-1-1", "2-1-1", "manifest.json", "portfolio.csv", "portfolio.html"]
    assert verify(out) == []


def test_a_folder_stands_for_its_spreadsheets(tmp_path):
    for name in ("b.xlsx", "a.xlsx", "~$a.xlsx"):
        write_plan(tmp_path, name)
    (tmp_path / "notes.txt").write_text("Call on Friday.")

    done = tieout("review", tmp_path, "--stage", "Series A", "--json", "--out", tmp_path / "out")

    results = [json.loads(line)["result"] for line in done.stdout.splitlines()]
    assert [(r["model"]["name"], r["position"]["stage"]) for r in results] == [
        ("a.xlsx", "series-a"),
        ("b.xlsx", "series-a"),
    ]


def test_a_folder_with_no_spreadsheet_is_refused(tmp_path):
    done = tieout("review", tmp_path, cwd=tmp_path)

    assert (done.returncode, "holds no spreadsheet" in done.stderr) == (2, True)


def test_one_companys_cash_is_not_given_to_a_portfolio(tmp_path):
    done = tieout("review", "a.xlsx", "b.xlsx", "--cash", 0, cwd=tmp_path)

    assert (done.returncode, "--cash is about one company" in done.stderr) == (2, True)


def test_a_portfolio_tells_two_versions_of_a_company_apart(tmp_path):
    for name in ("march.xlsx", "april.xlsx"):
        (tmp_path / name).write_bytes(EXAMPLE.read_bytes())

    done = tieout("review", tmp_path, "--out", tmp_path / "out")

    for shown in (done.stdout, (tmp_path / "out/portfolio.html").read_text()):
        assert "march.xlsx" in shown and "april.xlsx" in shown
