"""`validate` and `accept` answer alike embedded, over NATS and through the gateway."""

import json
import math
import socket
from contextlib import suppress

import httpx
import pytest

from support.files import ROOT
from support.processes import TIEOUT, running, wait_for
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
def gateway(bus):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def is_up():
        with suppress(httpx.TransportError):
            return http.get("/healthz").is_success

    with (
        running(*TIEOUT, "gateway", "--port", port, "--nats", bus),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False) as http,
    ):
        wait_for(is_up)
        yield lambda request, files: http.post(
            "/runs?wait=100", data={"request": json.dumps(request)}, files=files
        ).json()


def test_both_give_the_embedded_result_over_nats(bus):
    requests = [VALIDATE | {"filing": FILING / "annual-report.xml"}, ACCEPT | {"evidence": [HANDOFF / "handoff.md"]}]

    figures, handoff = replies = [Client(bus).audit(request) for request in requests]

    assert replies == [Client().audit(request) for request in requests]
    assert [note["field"] for note in figures.result["audit_notes"]] == ["total_debt", "net_income"]
    assert [row["passed"] for row in handoff.result["criteria"]] == [True, False, True]


def test_both_give_the_embedded_result_through_the_gateway(gateway):
    filing = FILING / "annual-report.xml"
    paths = [path for path in sorted(HANDOFF.rglob("*.*")) if path.is_file()]
    evidence = [("evidence", (path.relative_to(HANDOFF).as_posix(), path.read_bytes())) for path in paths]

    figures = gateway(VALIDATE, {"filing": (filing.name, filing.read_bytes())})

    assert figures == Client().audit(VALIDATE | {"filing": filing}).to_json()
    assert gateway(ACCEPT, evidence) == Client().audit(ACCEPT | {"evidence": [HANDOFF]}).to_json()
