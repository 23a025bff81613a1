"""A founder whose model stops at the gate gets to a full report with review.html and one command."""

import json
import shlex

import pytest
from playwright.sync_api import expect

from support.files import write_workbook
from support.pages import plan_rows, review, saved, write_plan
from support.processes import tieout
from tieout import Client


def save_corrections(page, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save corrections").click()
    download.value.save_as(folder / download.value.suggested_filename)
    return folder / "corrections.json"


def save_and_rerun(page, folder):
    save_corrections(page, folder)
    _, *arguments = shlex.split(page.locator("#next pre").inner_text())
    tieout(*arguments, cwd=folder)
    return json.loads((folder / "out" / "report.json").read_text())


def open_stopped(page, folder, *flags):
    done = tieout("review", "plan.xlsx", *flags, "--out", "out", cwd=folder)
    assert (done.returncode, "review.html" in done.stdout) == (1, True)
    assert not (folder / "out" / "report.html").exists()
    page.goto((folder / "out" / "review.html").as_uri())


def test_stating_the_scale(page, tmp_path):
    write_plan(tmp_path, unit=1000)
    open_stopped(page, tmp_path, "--name", "Acme & Sons")

    page.locator(".stop").get_by_label("Scale").first.select_option(label="thousands")
    report = save_and_rerun(page, tmp_path)

    assert (report["runway"]["opening_cash"], report["position"]["company"]["name"]) == (500_000, "Acme & Sons")
    assert tieout("verify", tmp_path / "out").returncode == 0
    assert not (tmp_path / "out" / "review.html").exists()
    page.goto((tmp_path / "out" / "report.html").as_uri())
    expect(page.locator("#corrections tbody tr")).to_have_text(["Scale11,000"])


def test_overriding_with_a_reason_needs_a_name(page, tmp_path):
    write_plan(tmp_path)
    open_stopped(page, tmp_path, "--cash", "900000")

    page.get_by_label("Reason to override").fill("A SAFE closed after the model was made.")
    page.get_by_role("button", name="Save corrections").click()
    expect(page.locator("#next")).to_be_hidden()
    page.get_by_label("Your name").fill("The CFO")
    report = save_and_rerun(page, tmp_path)

    assert report["runway"]["opening_cash"] == 900_000
    page.goto((tmp_path / "out" / "report.html").as_uri())
    expect(page.locator("#corrections")).to_contain_text("A SAFE closed after the model was made.The CFO")


@pytest.mark.parametrize("typed", ["1,5", "0,500"])
def test_a_number_with_a_decimal_comma_is_not_saved_as_a_larger_one(page, tmp_path, typed):
    write_plan(tmp_path)
    open_stopped(page, tmp_path, "--cash", "900000")

    page.locator(".stop").get_by_label("Cash in the bank").fill(typed)
    page.get_by_role("button", name="Save corrections").click()

    expect(page.locator("#next")).to_be_hidden()


def test_withdrawing_a_stated_figure(page, tmp_path):
    write_plan(tmp_path)
    open_stopped(page, tmp_path, "--cash", "900000")

    page.locator(".stop").get_by_label("Cash in the bank").fill("")

    assert save_and_rerun(page, tmp_path)["runway"]["opening_cash"] == 500_000


def test_confirming_a_label(page, tmp_path):
    model = write_plan(tmp_path)
    inputs = Client().audit({"kind": "extract", "model": model}).result
    inputs["series"]["mrr"] = review(model, use={"mrr": "Plan!B8:M8"}).result["inputs"]["series"]["mrr"]
    page.goto((saved(review(model, inputs=inputs), tmp_path / "out") / "review.html").as_uri())

    page.locator(".stop").get_by_label("Source of MRR").select_option(label="Confirm that this is MRR")
    reply = review(model, inputs=inputs, corrections=save_corrections(page, tmp_path))

    assert reply.result["checklist"]
    assert reply.result["inputs"]["series"]["mrr"]["label"] == "Zephyr line"


def test_choosing_between_rival_rows_takes_the_whole_case(page, tmp_path):
    write_workbook(tmp_path / "plan.xlsx", North=plan_rows(), South=plan_rows(unit=0.5))
    open_stopped(page, tmp_path)

    for choice in page.get_by_role("radio", name="South!").all():
        choice.check()
    report = save_and_rerun(page, tmp_path)

    assert report["runway"]["opening_cash"] == 1_000_000
    assert {line["points"][0]["cell"].split("!")[0] for line in report["inputs"]["series"].values()} == {"South"}


def test_a_second_round_keeps_the_first_rounds_corrections(page, tmp_path):
    model = write_plan(tmp_path, unit=1000)
    first = review(model, scale=1000, review_page=True)
    page.goto((saved(first, tmp_path / "out") / "review.html").as_uri())

    page.get_by_label("Revenue for 2027-02").fill("21,500")
    page.get_by_label("Source of MRR").select_option(label="Zephyr line (Plan!B8:M8)")
    page.get_by_label("Actuals run until").select_option(label="2027-02")
    result = review(model, corrections=save_corrections(page, tmp_path)).result

    series = result["inputs"]["series"]
    assert [point["value"] for point in series["revenue"]["points"][:3]] == [20_000, 21_500, 22_000]
    assert series["mrr"]["points"][0]["value"] == 40_000
    assert (result["position"]["basis"], result["position"]["balance_month"]) == ("actual", "2027-02")
    assert result["position"]["figures"]["revenue"]["origin"] == "founder"


def test_a_value_cannot_be_corrected_while_its_line_is_being_replaced(page, tmp_path):
    model = write_plan(tmp_path)
    page.goto((saved(review(model, review_page=True), tmp_path / "out") / "review.html").as_uri())

    page.get_by_label("Revenue for 2027-02").fill("21,500")
    page.get_by_label("Source of Revenue").select_option(label="Zephyr line (Plan!B8:M8)")

    expect(page.get_by_label("Revenue for 2027-02")).to_be_disabled()
    changes = json.loads(save_corrections(page, tmp_path).read_text())["changes"]
    assert changes == [{"path": "series.revenue", "old": "Plan!B3:M3", "new": "Plan!B8:M8"}]
