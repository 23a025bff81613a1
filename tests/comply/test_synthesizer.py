"""The decision table and the remedies, on analyses from another system."""

import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.comply import reply_to, screened
from tieout import AsyncClient
from tieout.hosts.embedded import EmbeddedHost

CLEAN = {
    "classify_request_type": {"promotes": False},
    "classify_content_complexity": {"level": "MINIMAL", "words": 10, "marks": []},
    "classify_asset_class": {"tier": "MINIMAL", "assets": []},
    "analyze_prohibited_statements": {"findings": []},
    "analyze_communications_standards": {"findings": []},
    "analyze_recordkeeping": {},
}
ESCALATED = ("CRITICAL", "ESCALATION REQUIRED")


def finding(graded, **extra):
    check, severity = graded.split()
    return {
        "check": check,
        "severity": severity,
        "message": f"{check}.",
        "rule": "Rule",
        "fix": f"Fix {check}.",
    } | extra


def synthesized(*findings):
    listed = [finding(each) if isinstance(each, str) else each for each in findings]
    return screened(analyses=CLEAN | {"analyze_prohibited_statements": {"findings": listed}})


@pytest.mark.parametrize(
    ("findings", "decision"),
    [
        *(([f"{check} HIGH"], ESCALATED) for check in ("P1", "P2", "P3", "C1", "F1", "S1", "D1")),
        ([finding("H1 HIGH", trigger="E5")], ESCALATED),
        (["F2 HIGH", "F3 HIGH", "C2 HIGH"], ESCALATED),
        (["F2 HIGH", "F3 HIGH", "P4 MEDIUM"], ("HIGH", "REJECT")),
        (["F2 HIGH", "P4 MEDIUM", "C3 MEDIUM"], ("HIGH", "NEEDS CHANGES")),
        (["P4 MEDIUM", "C3 MEDIUM", "F8 MEDIUM"], ("MEDIUM", "NEEDS CHANGES")),
        ([f"X{number} LOW" for number in range(9)], ("LOW", "ACCEPT")),
        ([], ("LOW", "ACCEPT")),
        (["F3 HIGH", "F3 HIGH", "F3 HIGH"], ("HIGH", "NEEDS CHANGES")),
        (["H1 HIGH", "D2 HIGH", "R1 HIGH"], ("HIGH", "NEEDS CHANGES")),
        ([finding("X1 MEDIUM", defect="fee"), finding("X2 HIGH", defect="fee")], ("HIGH", "NEEDS CHANGES")),
    ],
)
def test_the_decision_table(findings, decision):
    result = synthesized(*findings)

    assert (result["overall_risk"], result["status"]) == decision
    assert result["escalation_required"] == bool(result["escalation_reason"]) == (decision == ESCALATED)


def test_the_reason_names_each_cause():
    reason = synthesized("P1 HIGH", "F1 HIGH", "F2 HIGH")["escalation_reason"]

    assert reason == "E1: a promised return or denied risk; E3: wholly uncaveated results; 3 issues of high severity"


@pytest.mark.parametrize("absent", CLEAN)
def test_a_missing_analyzer_is_never_accepted(absent):
    result = screened(analyses={name: output for name, output in CLEAN.items() if name != absent})

    assert result["status"] == "NEEDS CHANGES"
    assert absent in result["medium_severity_issues"][0]


def test_the_classifiers_decide_which_analyzers_are_missed():
    result = screened(analyses=CLEAN | {"classify_request_type": {"promotes": True}}, offering_type="506c")

    assert "analyze_risk_disclosures, analyze_private_placement_disclosures" in result["medium_severity_issues"][0]


def test_a_misspelt_analyzer_is_refused():
    assert reply_to(analyses=CLEAN | {"analyse_testimonials": {"findings": []}}).outcome == "refused"


def test_edits_come_most_severe_first_and_name_their_passages():
    edits = synthesized("C5 LOW", "P4 MEDIUM", finding("F3 HIGH", quote="our\nbest"))["required_edits"]

    assert [edit["edit"] for edit in edits] == ["“our best”: Fix F3.", "Fix P4."]


def test_the_disclosure_block_holds_each_missing_item_once_and_in_order():
    block = synthesized(
        finding("R1 HIGH", missing=["liquidity", "loss"]), finding("D2 HIGH", missing=["liquidity", "eligibility"])
    )["required_disclosures"]

    assert block == (
        "This offering is open only to [accredited investors or other eligible class]. "
        "Investing involves risk, including possible loss of principal. "
        "The investment is illiquid: you may be unable to sell or redeem it for [holding period]."
    )


def test_pasting_the_block_supplies_what_was_missing():
    copy = "Invest in our hedge fund, a 506(c) offering."
    block = screened(copy, firm_type="adviser")["required_disclosures"]

    assert screened(f"{copy} {block}", firm_type="adviser")["status"] == "ACCEPT"


def test_our_own_analyses_give_the_same_decision_with_no_screener():
    whole = screened("Our strategy returned 30% gross. You can't lose.", firm_type="adviser")
    client = AsyncClient(host=EmbeddedHost(agents={"screener": {"deployed": False}}))

    reply = asyncio.run(client.audit({"kind": "comply", "analyses": whole["analyses"]}))

    assert reply.result == whole | {"text": ""}


GRADED = st.builds("{} {}".format, st.sampled_from(["P1", "F2", "F3", "H1", "D2"]), st.sampled_from(["HIGH", "MEDIUM"]))


@given(st.lists(GRADED, max_size=5), GRADED)
def test_another_finding_never_improves_the_status(findings, another):
    order = ["ACCEPT", "NEEDS CHANGES", "REJECT", "ESCALATION REQUIRED"]

    assert order.index(synthesized(another, *findings)["status"]) >= order.index(synthesized(*findings)["status"])
