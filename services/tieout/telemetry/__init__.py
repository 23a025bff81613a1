"""Traces and metrics of runs on the bus.

They hold names, ids and times. An exception's message can quote a file, so only its type is kept.
"""

import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from opentelemetry import metrics, trace
from opentelemetry.trace import SpanKind, StatusCode
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from tieout_contracts.audits import kinds
from tieout_contracts.base import Reply
from tieout_contracts.events import Event
lazy from tieout.telemetry.export import start

tracer, meter = trace.get_tracer("tieout"), metrics.get_meter("tieout")
propagator = TraceContextTextMapPropagator()
current_run: ContextVar[str | None] = ContextVar("run_id", default=None)

runs = meter.create_counter("tieout.runs", "{run}", "Runs ended, by kind and outcome.")
retries = meter.create_counter("tieout.retries", "{delivery}", "Deliveries of an event after its first.")
dead_letters = meter.create_counter("tieout.dead_letters", "{event}", "Events given up on.")
lag = meter.create_gauge("tieout.consumer.lag", "{event}", "Events that an agent has yet to settle.")
agent_time = meter.create_histogram(
    "tieout.agent.duration",
    "s",
    "Time that an agent took over one event.",
    explicit_bucket_boundaries_advisory=[0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60, 300],
)


def export_as(service: str) -> None:
    """Starts OTLP export if an OTEL_ variable names an endpoint, unless the application has set up its own."""
    wanted = any(os.environ.get(f"OTEL_EXPORTER_OTLP_{signal}ENDPOINT") for signal in ("", "TRACES_", "METRICS_"))
    if wanted and not is_on():
        start(f"tieout-{service}")


def is_on() -> bool:
    return not isinstance(trace.get_tracer_provider(), trace.ProxyTracerProvider)


@contextmanager
def span(name: str, run_id: str, headers: Mapping[str, str] | None = None) -> Iterator[None]:
    """Continues the trace in the `headers` of a message that was received, or else the current one."""
    received = {key.lower(): value for key, value in (headers or {}).items()}
    token = current_run.set(run_id)
    try:
        if not (is_on() or "traceparent" in received):
            yield
            return
        parent = propagator.extract(received) if received else None
        kind = SpanKind.PRODUCER if headers is None else SpanKind.CONSUMER
        with tracer.start_as_current_span(
            name, parent, kind, {"run_id": run_id}, record_exception=False, set_status_on_exception=False
        ):
            yield
    finally:
        current_run.reset(token)


@contextmanager
def handling(agent: str, run_id: str, headers: Mapping[str, str], deliveries: int) -> Iterator[None]:
    started = time.perf_counter()
    if deliveries > 1:
        retries.add(1, {"agent": agent})
    with span(agent, run_id, headers):
        yield
    agent_time.record(time.perf_counter() - started, {"agent": agent})


def describe(agent: str, event: Event) -> None:
    if (current := trace.get_current_span()).is_recording():
        current.update_name(f"{agent} {event.type}")
        current.set_attributes({"tieout.agent": agent, "tieout.kind": known(event.kind), "tieout.run": event.run_id})


def failed(error: Exception) -> None:
    trace.get_current_span().set_status(StatusCode.ERROR, type(error).__name__)


def run_ended(reply: Reply) -> None:
    runs.add(1, {"kind": known(reply.kind), "outcome": reply.outcome})
    trace.get_current_span().set_attribute("tieout.outcome", reply.outcome)


def carrying(headers: dict[str, str]) -> dict[str, str]:
    """The headers, with the current trace added."""
    propagator.inject(headers)
    return headers


def known(kind: str) -> str:
    return kind if kind in kinds() else "unknown"
