import json
import math
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.filings import notes
from tieout import Client

SOUND = {
    "operating_cash_flow": 2000,
    "capex": 500,
    "free_cash_flow_reported": 1500,
    "ebit": 1700,
    "da": 300,
    "ebitda": 2000,
    "net_income": 1200,
    "revenue_current": 8000,
    "gross_profit": 3000,
    "effective_tax_rate": 0.25,
    "total_assets": 20000,
    "total_liabilities": 12000,
    "shareholders_equity": 8000,
    "total_debt": 4000,
}
OTHERS = ("FilingRetrieval", "NewsScout", "RiskAnalyst", "Forecaster", "OptionsStrategist")


def payload(**changed):
    return {agent: {"done": True} for agent in OTHERS} | {"FinancialExtractor": SOUND | changed}


def audit(content, **request):
    return Client().audit({"kind": "validate", "payload": content} | request).result


@pytest.mark.parametrize(
    ("changed", "errors", "warnings"),
    [
        ({}, "", ""),
        ({"free_cash_flow_reported": 1599}, "", ""),
        ({"free_cash_flow_reported": 1600}, "free_cash_flow_reported", ""),
        ({"free_cash_flow_reported": 1600, "restatement_note": "Restated."}, "", "free_cash_flow_reported"),
        ({"operating_cash_flow": -2000, "free_cash_flow_reported": -2550}, "", ""),
        ({"operating_cash_flow": 0, "free_cash_flow_reported": -500}, "", ""),
        ({"ebitda": 2040}, "", ""),
        ({"ebitda": 2041}, "", "ebitda"),
        ({"total_liabilities": 12200}, "", ""),
        ({"total_liabilities": 12201}, "total_assets", ""),
        ({"shareholders_equity": 7000, "noncontrolling_interest": 600, "redeemable_equity": 400}, "", ""),
        ({"noncontrolling_interest": 600}, "total_assets", ""),
        ({"shareholders_equity": None, "total_equity": 8000, "noncontrolling_interest": 600}, "", ""),
        ({"shareholders_equity": None}, "shareholders_equity", ""),
        ({"effective_tax_rate": 0.6}, "", ""),
        ({"effective_tax_rate": 0.009}, "effective_tax_rate", ""),
        ({"gross_profit": -1}, "gross_profit", "gross_profit"),
        ({"gross_profit": 399}, "", "gross_profit"),
        ({"capex": -500, "free_cash_flow_reported": None}, "capex", ""),
        ({"data_gaps": ["capex: not in the filing", "total_debt"]}, "capex", ""),
        ({"data_gaps": ["\xa0", "capex"]}, "capex", ""),
        ({"ebit": None, "total_liabilities": None, "effective_tax_rate": None}, "", ""),
    ],
)
def test_each_rule_at_its_edge(changed, errors, warnings):
    result = audit(payload(**changed))

    assert (" ".join(notes(result, "error")), " ".join(notes(result, "warning"))) == (errors, warnings)
    assert (result["is_valid"], result["kickback_to_agent"]) == (not errors, "FinancialExtractor" if errors else None)


@pytest.mark.parametrize(
    "content", [None, {}, "No JSON here.", payload() | {"Forecaster": " "}, payload() | {"FinancialExtractor": "Done."}]
)
def test_the_guard_answers_alone(content):
    issue = "Combined payload missing or incomplete. Cannot audit."

    assert audit(content) == {
        "is_valid": False,
        "audit_notes": [{"severity": "error", "field": "input", "issue": issue}],
        "kickback_to_agent": "Coordinator",
    }


def test_a_request_may_require_fewer_agents():
    assert audit({"FinancialExtractor": SOUND}, agents=["FinancialExtractor"])["is_valid"]


@pytest.mark.parametrize("value", [math.nan, -math.inf, True, "N/A", "4000", [4000], 10**400])
def test_what_is_not_a_number_is_an_error_on_its_field(value):
    for content in (payload(total_debt=value), json.dumps(payload(total_debt=value))):
        assert list(notes(audit(content), "error")) == ["total_debt"]


def test_a_decimal_is_a_number():
    assert audit(payload(effective_tax_rate=Decimal("0.25")))["is_valid"]


@pytest.mark.parametrize("wrapping", ["```json\n{}\n```", "Here is the payload: {} Anything else?"])
def test_json_in_a_fence_or_prose_is_read(wrapping):
    assert audit(wrapping.format(json.dumps(payload())))["is_valid"]
    assert audit(payload() | {"FinancialExtractor": wrapping.format(json.dumps(SOUND))})["is_valid"]


def test_the_earliest_agent_to_misquote_a_figure_gets_it_back():
    misquoting = {"OptionsStrategist": {"ebit": 1800}, "Forecaster": {"inputs": {"revenue_current": 8100}}}

    result = audit(payload() | misquoting)

    assert (result["kickback_to_agent"], set(notes(result, "error"))) == ("Forecaster", {"ebit", "revenue_current"})
    assert audit(payload(capex=None) | misquoting)["kickback_to_agent"] == "FinancialExtractor"


def test_a_forecast_or_a_rounded_repeat_is_no_misquotation():
    forecaster = {"net_income": 1230, "years": [{"net_income": 1500}], "base_case": {"ebit": 2000}}

    assert audit(payload(net_income=1234) | {"Forecaster": forecaster})["is_valid"]


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=3,
)


@given(st.dictionaries(st.sampled_from([*SOUND, "data_gaps", "restatement_note", "total_equity"]), ANY_JSON))
def test_any_payload_gets_a_verdict_that_follows_from_its_notes(changed):
    result = audit(payload(**changed))

    assert result["is_valid"] == (not notes(result, "error"))
