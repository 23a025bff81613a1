"""Separate processes export to a local OTLP endpoint."""

import asyncio
import json
import os
import sys
from collections import defaultdict
from contextlib import ExitStack

import httpx
import pytest
from opentelemetry.proto.collector.metrics.v1.metrics_service_pb2 import ExportMetricsServiceRequest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from support.bus import SLOW, Process, free_port, gateway, status
from support.files import EXAMPLE, ROOT
from support.processes import TIEOUT, tieout, wait_for
from support.toy import ask
from support.web import LocalServer

TRACE, CALLER = "0af7651916cd43dd8448eb211c80319c", "b7ad6b7169203331"
GROUPS = [
    ["aggregator"],
    ["extractor", "formula_auditor", "validator"],
    ["checklist", "unit_economics", "runway", "coach"],
]


def attributes(holder):
    return {pair.key: pair.value.string_value for pair in holder.attributes}


class Endpoint(LocalServer):
    def __init__(self):
        super().__init__()
        self.bodies = defaultdict(list)
        self.env = {
            "OTEL_EXPORTER_OTLP_ENDPOINT": self.url,
            "OTEL_BSP_SCHEDULE_DELAY": "200",
            "OTEL_METRIC_EXPORT_INTERVAL": "1000",
        }

    def respond(self, path, body):
        self.bodies[path].append(body)
        return 200, {}, b""

    def spans(self):
        """Each with the process that it came from."""
        exports = map(ExportTraceServiceRequest.FromString, self.bodies["/v1/traces"])
        batches = [one for export in exports for one in export.resource_spans]
        return [
            (attributes(one.resource)["service.instance.id"], span)
            for one in batches
            for scope in one.scope_spans
            for span in scope.spans
        ]

    def metrics(self):
        exports = map(ExportMetricsServiceRequest.FromString, self.bodies["/v1/metrics"])
        batches = [one for export in exports for one in export.resource_metrics]
        return {metric.name: metric for one in batches for scope in one.scope_metrics for metric in scope.metrics}

    def has_whole_trace(self, outside=()):
        """Whether the run's last span has come, and the parent of every span."""
        spans = [span for _, span in self.spans()]
        known = {span.span_id.hex() for span in spans} | set(outside)
        return any("tieout.outcome" in attributes(span) for span in spans) and all(
            span.parent_span_id.hex() in known for span in spans
        )


@pytest.fixture
def endpoint():
    with Endpoint() as server:
        yield server


def test_a_review_is_one_trace_across_processes_with_no_content(nats_url, endpoint):
    request = {"kind": "review", "run_id": "traced", "company": {"name": "Hush-hush Ltd"}}
    with ExitStack() as stack:
        for names in GROUPS:
            stack.enter_context(Process(*TIEOUT, "serve", *names, "--nats", nats_url, env=endpoint.env))
        http = stack.enter_context(gateway(nats_url, endpoint.env))
        files = {"request": (None, json.dumps(request)), "model": ("hush-hush.xlsx", EXAMPLE.read_bytes())}
        http.post("/runs?wait=170", files=files, headers={"traceparent": f"00-{TRACE}-{CALLER}-01"})
        wait_for(lambda: endpoint.has_whole_trace([CALLER]), SLOW)
        wait_for(lambda: {"tieout.runs", "tieout.agent.duration", "tieout.consumer.lag"} <= endpoint.metrics().keys())
    processes, spans = zip(*endpoint.spans(), strict=True)

    assert len(set(processes)) == 4
    assert {(span.trace_id.hex(), attributes(span)["run_id"]) for span in spans} == {(TRACE, "traced")}
    assert {"submit review", "extractor review_request", "coach coaching_payload"} <= {span.name for span in spans}
    [counted] = endpoint.metrics()["tieout.runs"].sum.data_points
    assert (attributes(counted), counted.as_int) == ({"kind": "review", "outcome": "failed"}, 1)
    exported = b"".join(body for bodies in endpoint.bodies.values() for body in bodies).lower()
    assert b"hush" not in exported and b"model!" not in exported


def test_retries_and_child_runs_stay_in_the_trace(nats_url, endpoint):
    env = endpoint.env | {"PYTHONPATH": ROOT / "tests", "TIEOUT_BACKOFF": 0.01}
    with Process(sys.executable, ROOT / "tests/bus/toy_service.py", nats_url, "aggregator", "worker", env=env):
        asyncio.run(ask(nats_url, "R", parts=[{"kind": "toy"}, {"kind": "toy", "quote": "hush-hush"}]))
        wait_for(lambda: endpoint.has_whole_trace([""]) and "tieout.dead_letters" in endpoint.metrics(), SLOW)
    _, spans = zip(*endpoint.spans(), strict=True)

    assert len({span.trace_id for span in spans}) == 1
    assert {attributes(span)["tieout.run"] for span in spans} == {"R", "R~0", "R~1"}
    assert {span.status.message for span in spans} == {"", "ValueError"}
    assert [point.as_int for point in endpoint.metrics()["tieout.retries"].sum.data_points] == [4]
    assert b"hush" not in b"".join(endpoint.bodies["/v1/traces"])


def test_the_command_line_starts_the_trace(nats_url, endpoint):
    with Process(*TIEOUT, "serve", "all", "--nats", nats_url, env=endpoint.env):
        tieout("extract", EXAMPLE, "--nats", nats_url, env=os.environ | endpoint.env)
        wait_for(lambda: endpoint.has_whole_trace([""]), SLOW)

    assert [span.name for _, span in endpoint.spans() if not span.parent_span_id] == ["audit extract"]


def test_a_gateway_that_is_stopped_sends_its_last_spans(nats_url, endpoint):
    port, env = free_port(), endpoint.env | {"OTEL_BSP_SCHEDULE_DELAY": 3_600_000}
    tieout("provision", "--nats", nats_url)
    with Process(*TIEOUT, "gateway", "--port", port, "--nats", nats_url, env=env) as service:
        wait_for(lambda: status(port, "/readyz") == 200, SLOW)
        httpx.post(f"http://127.0.0.1:{port}/runs", json={"kind": "comply", "text": "Hello"}, trust_env=False)
        service.process.terminate()
        assert service.process.wait(SLOW) == 0

    assert "submit comply" in [span.name for _, span in endpoint.spans()]
