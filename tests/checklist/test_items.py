"""Each test changes a small model, and reads what one item says. `test_statuses` has every item's statuses."""

import pytest

from checklist.plans import SAAS, funnel, growing, with_inputs
from support.files import ROOT
from support.formulas import ask, line, startup
from tieout_agents.checklist.reference import reference


@pytest.fixture
def checklist(tmp_path):
    def review(sheets, **company):
        reply = ask("review", tmp_path, sheets, company={"stage": "seed"} | company)
        return {item["id"]: item for item in reply.result["checklist"]["items"]}

    return review


def test_the_page_is_what_the_items_say():
    assert (ROOT / "docs" / "checklist.md").read_text(encoding="utf-8") == reference()


def test_a_price_that_feeds_revenue_passes_and_is_cited(checklist):
    items = checklist(startup(units=line("Boxes sold", 100)))

    assert (items["UNIT_10"]["status"], items["UNIT_12"]["status"]) == ("pass", "pass")
    assert (items["UNIT_12"]["evidence"], items["UNIT_12"]["fix"]) == ("“Price” is 10 at Inputs!B1.", None)


def test_a_price_that_revenue_ignores_warns_and_says_so(checklist):
    item = checklist(startup(revenue=line("Revenue", "={c}2*10")))["UNIT_12"]

    assert (item["status"], item["cells"]) == ("warn", ["Inputs!B1"])
    assert "no formula carries it into revenue" in item["evidence"]


@pytest.mark.parametrize(
    ("label", "revenue", "status"),
    [
        ("Annual cost", "={c}2*Inputs!$B$1", "pass"),
        ("Annual cost", "={c}2*10", "fail"),
        ("Startpreis", "={c}2*Inputs!$B$1", "pass"),
        ("単価（円）", "={c}2*Inputs!$B$1", "pass"),
        ("Share price", "={c}2*10", "fail"),
    ],
)
def test_what_counts_as_a_price(checklist, label, revenue, status):
    sheets = startup(revenue=line("Revenue", revenue))
    sheets["Inputs"][0][0] = label

    assert checklist(sheets)["UNIT_12"]["status"] == status


def test_a_customers_value_is_not_a_count_of_customers(checklist):
    sheets = {"Model": [startup()["Model"][0], line("Revenue", 1000), line("Customer lifetime value", 900)]}

    item = checklist(sheets)["UNIT_10"]

    assert (item["status"], item["evidence"]) == ("fail", "Not found: customers or units; price or ARPA.")


def test_a_link_is_a_question_in_a_file_of_values(checklist):
    sheets = {"Model": [startup()["Model"][0], line("Revenue", 1000), line("Price", 10)]}

    item = checklist(sheets)["UNIT_12"]

    assert (item["status"], item["needs_answer"]) == ("warn", True)


@pytest.mark.parametrize(("rate", "status", "monthly"), [(0.12, "pass", "1.1%"), (0.02, "warn", "0.2%")])
def test_yearly_churn_is_judged_by_the_month(checklist, rate, status, monthly):
    units = line("Units", "={p}2*(1-Inputs!$B$6/12)", B="=Inputs!B5")
    sheets = with_inputs(["Renewal: annual gross churn rate", rate], units=units)

    item = checklist(sheets, revenue_model="saas-plg")["UNIT_11"]

    assert (item["status"], item["cells"]) == (status, ["Inputs!B6"])
    assert f"Churn averages {monthly} a month" in item["evidence"]


@pytest.mark.parametrize(("stated", "status"), [(100, "pass"), (40, "warn")])
def test_cac_that_is_a_monthly_line_counts_as_stated(checklist, stated, status):
    item = checklist(funnel(cac=line("Customer acquisition cost", stated, B=stated + 5)))["UNIT_15"]

    assert item["status"] == status
    assert f"has a median of ${stated}" in item["evidence"]


def test_the_month_in_which_cash_runs_out_is_cited(checklist):
    item = checklist(startup())["CASH_25"]

    assert (item["status"], item["cells"][0]) == ("warn", "Model!K9")


@pytest.mark.parametrize(
    ("rows", "geography", "status"),
    [
        ([["Payroll taxes", 0.1], ["Benefits", 0.16]], "United States", "pass"),
        ([["Lohnnebenkosten", 0.26]], "Germany", "warn"),
        ([["Benefits", 0.2]], "IL", "pass"),
        ([], "United States", "fail"),
    ],
)
def test_the_burden_expected_depends_on_the_country(checklist, rows, geography, status):
    assert checklist(with_inputs(*rows), geography=geography)["CASH_21"]["status"] == status


@pytest.mark.parametrize(("growth", "status"), [("=Inputs!$B$6/100", "pass"), ("=Inputs!$B$2", "warn")])
def test_cases_pass_only_if_their_selector_drives_the_forecast(checklist, growth, status):
    units = line("Units", "={p}2*(1+" + growth[1:] + ")", B="=Inputs!B5")
    sheets = with_inputs(["Scenario", 2], ["Low", 1], ["Base", 2], ["High", 3], units=units)

    item = checklist(sheets)["STRUCT_04"]

    assert item["status"] == status
    assert "low, base, high" in item["evidence"]


def test_words_in_passing_are_no_version_source_or_scenario(checklist):
    remarks = [["This version of events is high on hope"], ["Open-source: cheaper"], ["Low"], ["High"]]

    items = checklist(startup() | {"Notes": remarks})

    assert [items[name]["status"] for name in ("STRUCT_06", "STRUCT_04", "METRIC_35")] == ["fail", "fail", "warn"]


@pytest.mark.parametrize(
    ("item", "sheets", "company", "evidence"),
    [
        ("STRUCT_02", startup() | {"Notes": [], "Summary": []}, {}, "“Summary” gives an overview, but is not among"),
        ("UNIT_11", with_inputs(["Churn", 0]), SAAS, "“Churn” is at Inputs!B6, but holds only zeros."),
        ("UNIT_17", with_inputs(["Lifetime: LTV", 900], ["CAC, blended", 100]), {}, "LTV/CAC is neither stated nor"),
        ("CASH_26", growing(salaries=line("Salaries", 1200, G=1500)), {}, "“Salaries” steps up 25% at Model!G5."),
        ("METRIC_35", startup(), {"benchmark_source": "A survey"}, "The profile names the source “A survey”."),
    ],
)
def test_the_evidence_gives_the_reason(checklist, item, sheets, company, evidence):
    assert evidence in checklist(sheets, **company)[item]["evidence"]


def test_a_failed_item_is_never_counted_as_unanswered(checklist):
    assert not [item for item in checklist(startup()).values() if item["status"] == "fail" and item["needs_answer"]]


@pytest.mark.parametrize(
    ("item", "without", "within"),
    [
        ("UNIT_11", {"revenue_model": "retail"}, {"revenue_model": "saas-plg"}),
        ("UNIT_17", {"stage": "pre-seed"}, {"stage": "seed"}),
        ("CASH_28", {}, {"traits": ["multi-currency"]}),
        ("CASH_30", {"geography": "France"}, {"geography": "Israel"}),
        ("SECTOR_39", {"revenue_model": "retail"}, {"revenue_model": "marketplace"}),
        ("STRUCT_02", {"format": "deck"}, {}),
    ],
)
def test_the_profile_decides_what_applies(checklist, item, without, within):
    assert checklist(startup(), **without)[item]["status"] == "not_applicable"
    assert checklist(startup(), **within)[item]["status"] != "not_applicable"
