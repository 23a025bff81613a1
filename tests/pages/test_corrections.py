import json

import pytest

import tieout_agents
from support.pages import corrections_for, review, saved, write_plan
from support.processes import TIEOUT, running
from tieout import Client

OVERRIDE = {"code": "FOUNDER_DISAGREES", "field": "model_cash", "value": 900_000, "reason": "A SAFE closed."}
OVERRIDE |= {"reviewer": "The CFO", "time": "2026-12-15T09:00:00Z"}


@pytest.fixture
def model(tmp_path):
    return write_plan(tmp_path)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (("series.revenue.2027-02", 99, 1), "stale: they take series.revenue.2027-02 for 99, but it is 21,000"),
        (("company.cash", 5, 6), "stale"),
        (("series.profitz", None, "Plan!B3:M3"), "not something that can be corrected"),
        (("series.revenue.2031-01", 1, 2), "not something that can be corrected"),
        (("series.revenue", "Plan!B3:M3", "Plan!B40:M40"), "Plan!B40:M40"),
        (("series.revenue", "Plan!B3:M3", 7), "must be a range"),
        (("series.mrr", None, "derived"), "derived"),
        (("series.revenue.2027-02", 21_000, "lots"), "must be a number"),
        (("scale", 1, -1000), "above zero"),
        (("currency", "USD", "dollars"), "three-letter"),
        (("actuals_until", None, "2019-01"), "a period of the model"),
        (("company.stage", None, "unicorn"), "stage"),
        (("company.burn", None, 2), "changed twice"),
    ],
)
def test_one_bad_change_refuses_them_all(model, change, cause):
    reply = review(model, corrections=corrections_for(model, ("company.burn", None, 43_000), change))

    assert (reply.outcome, reply.result) == ("refused", None)
    assert cause in reply.error


def test_corrections_for_another_version_of_the_model_are_refused(model, tmp_path):
    corrections = corrections_for(model, ("scale", 1, 1000))

    reply = review(write_plan(tmp_path, title="Plan in USD, revised"), corrections=corrections)

    assert reply.outcome == "refused"
    assert "another version of plan.xlsx" in reply.error


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_file_may_be_saved_again_by_any_editor(model, tmp_path, encoding):
    text = json.dumps(corrections_for(model, ("company.name", None, "Café Ltd")), ensure_ascii=False, indent=2)
    (tmp_path / "c.json").write_text(text, encoding=encoding, newline="\r\n")

    assert review(model, corrections=tmp_path / "c.json").result["position"]["company"]["name"] == "Café Ltd"


@pytest.mark.parametrize("content", [b"", b"{", b"[]", b"\xe9", b"[" * 100_000, b'{"base_hash": "0"}'], ids=len)
def test_a_broken_file_is_refused_by_name(model, tmp_path, content):
    (tmp_path / "c.json").write_bytes(content)

    reply = review(model, corrections=tmp_path / "c.json")

    assert (reply.outcome, reply.error[:6]) == ("refused", "c.json")


@pytest.mark.parametrize(("cash", "holds"), [(900_000, True), (1_080_000, True), (1_081_000, False), (719_000, False)])
def test_an_override_lapses_when_its_figure_moves_over_a_fifth(model, cash, holds):
    reply = review(model, company={"cash": cash}, corrections=corrections_for(model, overrides=[OVERRIDE]))

    [issue] = [issue for issue in reply.result["gate"]["issues"] if issue["code"] == "FOUNDER_DISAGREES"]
    assert (reply.outcome != "needs_input", issue["overridden"], "lapsed" not in issue["message"]) == (holds,) * 3


def test_an_override_needs_a_reason(model):
    reply = review(model, corrections=corrections_for(model, overrides=[OVERRIDE | {"reason": " "}]))

    assert reply.outcome == "refused"
    assert "reason" in reply.error


def test_a_false_value_cannot_be_overridden_and_confirming_reads_its_cell_again(model):
    inputs = Client().audit({"kind": "extract", "model": model}).result
    inputs["series"]["revenue"]["points"][0]["value"] = 90_000
    override = OVERRIDE | {"code": "VALUE_MISMATCH", "field": "series.revenue", "value": None}

    overridden = review(model, inputs=inputs, corrections=corrections_for(model, overrides=[override]))
    confirmed = review(
        model, inputs=inputs, corrections=corrections_for(model, ("series.revenue", *["Plan!B3:M3"] * 2))
    )

    assert overridden.outcome == "needs_input"
    assert "review.html" in overridden.result["gate"]["issues"][0]["remedy"]
    assert confirmed.result["inputs"]["series"]["revenue"]["points"][0]["value"] == 20_000


def test_confirming_puts_a_shifted_period_right(model):
    inputs = Client().audit({"kind": "extract", "model": model}).result
    inputs["series"]["revenue"]["points"][0]["period"] = "2026-12"

    reply = review(model, inputs=inputs, corrections=corrections_for(model, ("series.revenue", *["Plan!B3:M3"] * 2)))

    assert review(model, inputs=inputs).outcome == "needs_input"
    assert reply.result["inputs"] == review(model).result["inputs"]


def test_a_corrections_file_gives_the_same_report_over_the_bus(tmp_path, nats_url):
    model = write_plan(tmp_path, unit=1000)
    changes = (("scale", 1, 1000), ("series.revenue.2027-01", 20_000, 20_500), ("company.cash", None, 900_000))
    (tmp_path / "c.json").write_text(json.dumps(corrections_for(model, *changes, overrides=[OVERRIDE])))
    request = {"kind": "review", "run_id": "same", "model": model, "corrections": tmp_path / "c.json"}

    with running(*TIEOUT, "serve", *tieout_agents.names(), "--nats", nats_url):
        reply = Client(nats_url).audit(request)

    assert reply == Client().audit(request)
    assert reply.result["runway"]["opening_cash"] == 900_000


def test_odd_names_and_periods_from_another_extractor_still_get_a_review_page(model, tmp_path):
    inputs = Client().audit({"kind": "extract", "model": model}).result
    inputs["series"]["revenue"]["points"][0]["period"] = "2027.01"
    inputs["series"]["p.and.l"] = inputs["series"]["cash"]

    page = (saved(review(model, inputs=inputs), tmp_path / "out") / "review.html").read_text()

    assert "PERIOD_MISMATCH" in page
    assert "LABEL_MISMATCH" in page


def test_flags_are_logged_as_corrections(tmp_path):
    reply = review(write_plan(tmp_path, unit=1000), scale=1000, use={"mrr": "Plan!B8:M8"})

    assert reply.result["corrections"]["changes"] == [
        {"path": "series.mrr", "old": None, "new": "Plan!B8:M8"},
        {"path": "scale", "old": 1, "new": 1000},
    ]
    assert reply.result["runway"]["opening_cash"] == 500_000
