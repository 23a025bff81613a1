import json

import jsonschema
import pytest

from support.files import ROOT
from support.pages import review, write_plan
from tieout_contracts.audits.review import EXPORTS, Report
from tieout_shared.review_gates import coaching_payload

ACME = {"company": "ACME ", "currency": "usd"}


def reviewed(folder, **imports):
    for name, content in imports.items():
        (folder / f"{name}.json").write_text(json.dumps(ACME | content))
    return review(write_plan(folder), company={"name": "Acme"}, **{name: folder / f"{name}.json" for name in imports})


def issues(reply, code):
    return [issue["message"] for issue in reply.result["gate"]["issues"] if issue["code"] == code]


def test_revenue_above_the_obtainable_market_is_a_warning(tmp_path):
    sizing = {"top_down": {"som": {"value": 372_000}, "tam": {"value": 1e9}}, "bottom_up": {"som": {"value": 300_000}}}

    reply = reviewed(tmp_path, sizing=sizing)

    assert issues(reply, "ABOVE_MARKET") == [
        "Revenue runs at $372,000 a year by 2027-12, above the bottom-up obtainable market of $300,000."
    ]
    assert reply.result["checklist"]


@pytest.mark.parametrize("name", ["sizing", "deck_review"])
@pytest.mark.parametrize(("other", "cause"), [({"company": "Globex"}, "for “Globex”"), ({"currency": "EUR"}, "in EUR")])
def test_an_import_for_another_company_or_currency_is_refused(tmp_path, name, other, cause):
    reply = reviewed(tmp_path, **{name: {"top_down": {"som": {"value": 1}}} | other})

    assert reply.outcome == "refused"
    assert cause in reply.error


@pytest.mark.parametrize(("claimed", "status"), [(306_000, "pass"), (325_000, "warn"), (500_000, "fail")])
def test_a_decks_claims_are_held_against_the_model(tmp_path, claimed, status):
    claims = [
        {"text": "Revenue in 2027", "metric": "revenue", "period": "2027", "value": claimed},
        {"text": "80% margins", "metric": "gross_margin", "value": 0.8},
        {"text": "1,000 customers", "metric": "customers", "value": 1000},
    ]

    reply = reviewed(tmp_path, deck_review={"claims": claims})

    assert [item["status"] for item in reply.result["checklist"]["items"] if item["id"] == "STRUCT_05"] == [status]
    assert issues(reply, "CLAIM_UNCHECKED") == ["The deck says “1,000 customers”, and the model has no such figure."]


def test_only_a_decks_financial_faults_reach_the_coach(tmp_path):
    items = [
        {"category": "Financials", "status": "fail", "evidence": "No use of funds."},
        {"category": "Financials", "status": "pass", "evidence": "Burn is shown."},
        {"category": "Team", "status": "fail", "evidence": "No biographies."},
    ]

    report = Report.model_validate(reviewed(tmp_path, deck_review={"items": items}).result)

    assert coaching_payload(report).deck_findings == ("No use of funds.",)


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_is_versioned_and_fits_its_published_schema(example, example_reply, name):
    content = json.loads((example / name).read_text())

    jsonschema.validate(content, json.loads((ROOT / "contracts" / "schemas" / "exports" / name).read_text()))
    assert (content["schema_version"], content["model"]) == (1, example_reply.result["model"])
