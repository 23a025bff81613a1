"""`validate` and `accept` answer alike embedded, over NATS and through the gateway."""

import json
import math

import pytest

from support.bus import gateway
from support.files import ROOT
from support.processes import TIEOUT, running
from tieout import Client

FILING, HANDOFF = ROOT / "examples" / "filing", ROOT / "examples" / "handoff"
PAYLOAD = json.loads((FILING / "payload.json").read_text())
PAYLOAD["FinancialExtractor"]["total_debt"] = math.nan
VALIDATE = {"kind": "validate", "run_id": "figures", "payload": PAYLOAD}
ACCEPT = {
    "kind": "accept",
    "run_id": "handoff",
    "criteria": ["Tests pass", "New code is covered", "The public API is intact"],
}


@pytest.fixture
def bus(nats_url):
    with running(*TIEOUT, "serve", "aggregator", "validator", "chain_reviewer", "--nats", nats_url):
        yield nats_url


@pytest.fixture
def post(bus):
    with gateway(bus) as http:
        yield lambda request, files: http.post(
            "/runs?wait=100", data={"request": json.dumps(request)}, files=files
        ).json()


def test_both_give_the_embedded_result_over_nats(bus):
    requests = [VALIDATE | {"filing": FILING / "annual-report.xml"}, ACCEPT | {"evidence": [HANDOFF / "handoff.md"]}]

    figures, handoff = replies = [Client(bus).audit(request) for request in requests]

    assert replies == [Client().audit(request) for request in requests]
    assert [note["field"] for note in figures.result["audit_notes"]] == ["total_debt", "net_income"]
    assert [row["passed"] for row in handoff.result["criteria"]] == [True, False, True]


def test_both_give_the_embedded_result_through_the_gateway(post):
    filing = FILING / "annual-report.xml"
    paths = [path for path in sorted(HANDOFF.rglob("*.*")) if path.is_file()]
    evidence = [("evidence", (path.relative_to(HANDOFF).as_posix(), path.read_bytes())) for path in paths]

    figures = post(VALIDATE, {"filing": (filing.name, filing.read_bytes())})

    assert figures == Client().audit(VALIDATE | {"filing": filing}).to_json()
    assert post(ACCEPT, evidence) == Client().audit(ACCEPT | {"evidence": [HANDOFF]}).to_json()
