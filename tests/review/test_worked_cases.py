"""Company S: seed SaaS in January 2025, and variations on it."""

from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tieout_agents.checklist.scoring import scored
from tieout_contracts.analyses import Item, Stamp
from tieout_contracts.company import Company, Raise
from tieout_contracts.inputs import Hire
from tieout_contracts.position import Figure, PlanMonth, Position
from tieout_shared.finance.metrics import assess
from tieout_shared.finance.runway import forecast, lasting

near = partial(pytest.approx, abs=0.006)
S = {"cash": 500_000, "mrr": 50_000, "arr": 600_000, "revenue": 50_000, "arpa": 500, "burn": 42_500}
S |= {"gross_margin": 0.75, "growth": 0.08, "churn": 0.03}


def position(figures, **fields):
    defaults = {"company": Company(), "stage": "seed", "revenue_model": "saas-plg", "usd_rate": 1, "basis": "actual"}
    figures = {name: Figure(value=value) for name, value in figures.items()}
    return Position(**defaults | fields, balance_month="2025-01", figures=figures)


def scenarios(figures, **fields):
    return {case.name: case for case in forecast(position(figures, **fields)).scenarios}


def test_1_burn_multiple_and_magic_number_fall_back_on_growth():
    metrics = assess(position(S | {"sales_marketing": 25_000}))
    assert (metrics["burn_multiple"].value, metrics["magic_number"].value) == (near(0.885), near(1.92))


def test_2_a_flattering_payback_is_recomputed_and_flagged():
    metrics = assess(position(S | {"sales_marketing": 90_000, "new_customers": 10, "stated_cac_payback": 3}))
    payback = metrics["cac_payback"]
    assert (metrics["ltv"].value, metrics["ltv_cac"].value) == (near(12_500), near(1.39))
    assert (payback.value, payback.rating, payback.discrepancy) == (24, "fail", True)


@pytest.mark.parametrize("churn", [0, 0.001])
def test_3_lifetime_is_capped_at_five_years(churn):
    assert assess(position(S | {"churn": churn}))["ltv"].value == 22_500


def test_4_base_case_is_default_alive():
    runway = forecast(position(S))
    base = runway.scenarios[0]
    assert runway.static_months == near(11.76)
    assert (base.default_alive, base.break_even_month, round(base.lowest_cash)) == (True, 12, 261_306)
    assert (runway.min_growth_18_months, runway.min_growth_default_alive) == (0.041, 0.044)


def test_5_stress():
    slow, crisis = scenarios(S)["slow"], scenarios(S)["crisis"]
    assert (slow.months, slow.cash_out_month, slow.decision_month) == (near(12.45), "2026-02", "2025-02")
    assert (crisis.months, crisis.cash_out_month) == (near(8.55), "2025-10")


def test_6_hires():
    hire = Hire(role="Engineer", count=10, start="2025-03", annual_salary=180_000, burden=0.25)
    assert scenarios(S, hires=[hire])["base"].months == near(3.07)


def test_7_a_thin_margin():
    base = scenarios(S | {"gross_margin": 0.2})["base"]
    assert (base.months, base.default_alive) == (near(14.22), False)


def test_8_outlasting_the_horizon_is_not_default_alive():
    runway = forecast(position({"cash": 3_100_000, "burn": 50_000}))
    assert (runway.static_months, runway.scenarios[0].months, runway.scenarios[0].default_alive) == (62, None, False)


@pytest.mark.parametrize(("close", "expected"), [("2025-10", (3, 0, 500_000, False)), ("2025-03", (33, 31, 0, True))])
def test_9_a_raise_counts_only_if_it_closes_in_time(close, expected):
    company = Company(fundraise=Raise(amount=3_000_000, close=close))
    after = forecast(position({"cash": 300_000, "burn": 100_000}, company=company)).post_raise
    assert (after.months, after.months_from_close, after.funding_gap, after.target_met) == expected


def test_10_series_a_efficiency():
    year = {"arr": 6e6, "arr_gained": 2e6, "period_burn": 1e6, "year_burn": 1e6, "year_revenue": 5e6}
    metrics = assess(position(year | {"yearly_growth": 0.5}, stage="series-a"))
    assert metrics["burn_multiple"].value == 0.5
    assert (metrics["rule_of_40"].value, metrics["rule_of_40"].rating) == (near(0.30), "acceptable")


def test_11_retention():
    cohort = {"cohort_mrr": 100e3, "cohort_expansion": 20e3, "cohort_contraction": 5e3, "cohort_lost": 10e3}
    metrics = assess(position(cohort))
    assert (metrics["nrr"].value, metrics["grr"].value) == (1.05, 0.85)


def test_12_score():
    statuses = ["pass"] * 20 + ["warn"] * 8 + ["fail"] * 6 + ["not_applicable"] * 12
    items = [Item(id=f"UNIT_{n}", title="", status=status, evidence="") for n, status in enumerate(statuses)]
    checklist = scored(items, Stamp(run_id="r", inputs_digest="0" * 64))
    assert (checklist.score_pct, checklist.overall) == (70.6, "solid")


def test_13_a_profitable_company():
    runway = forecast(position({"cash": 100e3, "revenue": 80e3, "gross_margin": 0.75, "burn": -20e3, "growth": 0}))
    assert (runway.static_months, runway.scenarios[0].default_alive, runway.risk) == (None, True, "low")


def test_14_an_all_forecast_model():
    plan = [PlanMonth(revenue=5_000 * month, cash_flow=4_000 * month - 50_000) for month in range(24)]
    cases = scenarios({"cash": 300_000, "gross_margin": 0.8}, basis="plan", plan=plan)
    assert [cases[name].months for name in ("plan", "slow", "crisis")] == [near(8.67), near(6.0), near(5.0)]


@given(st.floats(0, 5e6), st.floats(-5e4, 3e5), st.floats(-0.2, 0.3))
def test_stress_never_lengthens_the_runway(cash, burn, growth):
    cases = scenarios(S | {"cash": cash, "burn": max(burn, -37_500), "growth": growth})
    assert lasting(cases["crisis"].months) <= lasting(cases["base"].months) + 1e-9
    assert lasting(cases["slow"].months) <= lasting(cases["base"].months) + 1e-9
