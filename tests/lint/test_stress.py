"""Impact, sensitivity and whatif, on a model whose answers can be worked out by hand."""

import pytest

from support.files import EXAMPLE
from support.formulas import ask, audit, edited, line, startup

REVENUE = "={c}2*Inputs!$B$1"


def change(before, after):
    return {"before": pytest.approx(before), "after": pytest.approx(after)}


def test_findings_are_ranked_by_what_their_fix_changes(tmp_path):
    sheets = startup(
        revenue=line("Revenue", REVENUE, F=REVENUE + "+100"),
        costs=line("Total operating expenses", "=SUM({c}4:{c}5)"),
    )

    short_sum, plug = ask("lint", tmp_path, sheets).result["findings"]

    assert short_sum["impact"]["closing_cash"] == change(1200, -2400)
    assert short_sum["impact"]["runway"] == change(9600 / 700, 9.6)
    assert (plug["impact"]["revenue"], plug["reaches"]) == (change(12_100, 12_000), ["revenue", "cash"])


def test_whatif_recalculates_through_the_models_formulas(tmp_path):
    reply = ask("whatif", tmp_path, startup(), set={"'inputs'!$b$1": 15}, watch=["Model!M8"])

    assert reply.result["set"] == [{"cell": "Inputs!B1", "label": "Price", "before": 10, "after": 15}]
    assert reply.result["watched"][0]["after"] == -500
    assert reply.result["impact"]["revenue"] == change(12_000, 18_000)
    assert reply.result["impact"]["runway"] == change(9.5, 19)


def test_the_models_scale_applies_to_the_effect(tmp_path):
    sheets = startup()
    sheets["Model"][0] = ["USD in thousands", *sheets["Model"][0][1:]]

    impact = ask("whatif", tmp_path, sheets, set={"Inputs!B1": 15}).result["impact"]

    assert impact["closing_cash"] == change(-2_500_000, 3_500_000)


@pytest.mark.parametrize("address", ["Inputs!A1", "Nowhere!B1", "B1", "Inputs!ZZZZ1", "Inputs!B9999999"])
def test_only_a_cell_for_a_number_can_be_set(address, tmp_path):
    assert ask("whatif", tmp_path, startup(), set={address: 1}).outcome == "refused"


def test_a_change_that_breaks_the_model_gives_no_figures(tmp_path):
    reply = ask("whatif", tmp_path, startup(revenue=line("Revenue", "={c}2/Inputs!$B$1")), set={"Inputs!B1": 0})

    assert (reply.outcome, reply.result["impact"]) == ("failed", None)


def test_an_output_behind_a_function_that_we_lack_is_withheld(tmp_path):
    hidden = r"<f>IFERROR(GETPIVOTDATA(Assumptions!$B$17),4000)</f>"
    model = edited(EXAMPLE, tmp_path / "pivot.xlsx", r"<f>Assumptions!\$B\$17</f>", hidden, "xl/worksheets/sheet4.xml")

    reply = audit("whatif", model, set={"Assumptions!B5": 600})

    assert reply.outcome == "failed"
    assert reply.result["impact"]["revenue"]
    assert reply.result["impact"]["closing_cash"] is reply.result["impact"]["runway"] is None
    assert "Model!B30, whose formula we cannot compute" in reply.result["notes"][0]


def test_assumptions_are_ranked_by_their_effect_on_runway(tmp_path):
    drivers = ask("whatif", tmp_path, startup()).result["sensitivity"]["drivers"]

    assert (drivers[0]["cell"], drivers[0]["label"]) == ("Model!B5", "Salaries (all 12 periods)")
    assert drivers[0]["up"]["runway_months"] == pytest.approx(9500 / 1120)
    assert [driver["label"] for driver in drivers[-2:]] == ["Rent", "Tools (all 12 periods)"]


def test_a_reviews_sensitivity_starts_from_the_reports_plan(tmp_path):
    report = ask("review", tmp_path, startup()).result

    plan = next(case for case in report["runway"]["scenarios"] if case["name"] == "plan")
    assert report["sensitivity"]["runway_months"] == plan["months"] == pytest.approx(9.5)
    assert report["sensitivity"]["lowest_cash"] == plan["lowest_cash"]
