import json

import pytest

from support.files import ROOT
from support.filings import MILLION, TRUE, fact, inline, listed, notes, tie, validate
from support.processes import tieout
from tieout import Client

EXAMPLES = ROOT / "examples" / "filing"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (fact("NetIncomeLoss", "<b>4,674</b>", format="ixt:num-dot-decimal"), 4674),
        (fact("NetIncomeLoss", "4.674,5", format="ixt:num-comma-decimal"), 4674.5),
        (fact("NetIncomeLoss", "4 674", sign="-"), -4674),
        (fact("NetIncomeLoss", "—", format="ixt:fixed-zero"), 0),
        (fact("NetIncomeLoss", "4.7", scale=9, decimals=-8) + fact("NetIncomeLoss", "4674"), 4674),
        (fact("NetIncomeLoss", "4674") + fact("NetIncomeLoss", "4.7", scale=9, decimals=-8), 4674),
        (fact("NetIncomeLoss", "99", contextRef="segment") + fact("NetIncomeLoss", "4674"), 4674),
        (fact("NetIncomeLoss", "", **{"xsi:nil": "true"}) + fact("NetIncomeLoss", "4674"), 4674),
        (fact("own:NetIncomeLoss", "99") + fact("NetIncomeLoss", "4674"), 4674),
    ],
)
def test_an_inline_fact_is_read_as_its_attributes_say(tmp_path, body, expected):
    assert listed(inline(tmp_path / "f.htm", body)) == {"net_income": expected * MILLION}


def test_a_figure_under_the_companys_own_tag_is_unverified(tmp_path):
    body = fact("DepreciationAndAmortization", "1502") + fact("own:DepreciationAmortizationAndOther", "1875")

    found = tie(validate(inline(tmp_path / "f.htm", body), {"da": 1875}), "da")

    assert (found["status"], "own:DepreciationAmortizationAndOther" in found["cause"]) == ("unverified", True)


def test_a_document_with_no_statements_ties_nothing_and_says_why(tmp_path):
    result = validate(inline(tmp_path / "f.htm", fact("dei:EntityPublicFloat", "207", contextRef="end")), TRUE)

    assert (result["kickback_to_agent"], result["tie_outs"]) == ("FilingRetrieval", [])
    assert "holds no financial statements" in notes(result, "error")["filing"]


def test_entities_are_not_expanded(tmp_path):
    (tmp_path / "other.txt").write_text("4674")
    doctype = f'<!DOCTYPE html [<!ENTITY far SYSTEM "{(tmp_path / "other.txt").as_uri()}"><!ENTITY near "5">]>'
    body = fact("NetIncomeLoss", "&far;") + fact("GrossProfit", "&near;") + fact("Revenues", "7")

    assert listed(inline(tmp_path / "f.htm", body, doctype)) == {"revenue_current": 7 * MILLION}


@pytest.mark.parametrize(
    "content",
    [b"", b"%PDF-1.7", b"<html><p>A letter</p></html>", b"<xbrl", b"[1]", b'{"facts": 1}', b"{}", b"[" * 10**5],
)
def test_another_kind_of_file_is_refused(tmp_path, content):
    (tmp_path / "f").write_bytes(content)

    reply = Client().audit({"kind": "validate", "filing": tmp_path / "f", "describe": {}})

    assert (reply.outcome, reply.error[:34]) == ("refused", "f is not SEC companyfacts JSON, in")


def test_the_command_names_the_fault_in_the_example():
    done = tieout("validate", EXAMPLES / "payload.json", "--filing", EXAMPLES / "annual-report.xml")

    assert done.returncode == 1
    assert "wrong year" in " ".join(done.stdout.split())
    assert done.stdout.endswith("Send it back to FinancialExtractor.\n")


def test_the_figures_that_the_command_lists_are_valid():
    filing = ("--filing", EXAMPLES / "annual-report.xml")
    figures = json.loads(tieout("validate", *filing, "--period-end", "2024-12-31", "--json").stdout)["result"][
        "tie_outs"
    ]
    payload = {
        "FilingRetrieval": {"period_end": "2024-12-31"},
        "FinancialExtractor": {row["field"]: row["filed_value"] for row in figures},
    }

    done = tieout("validate", "-", *filing, "--agent", "FinancialExtractor", input=json.dumps(payload))

    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "Valid. 14 of 14 figures tie to the filing.")


def test_listing_a_period_that_is_not_there_names_those_that_are():
    done = tieout("validate", "--filing", EXAMPLES / "annual-report.xml", "--period-end", "2020-12-31")

    assert (done.returncode, "2024-01-01 to 2024-12-31" in " ".join(done.stdout.split())) == (1, True)
