"""OTLP export over HTTP. The SDK reads the endpoint, headers, sampler and intervals from the OTEL_ variables."""

import os

from opentelemetry import metrics, trace

from tieout_contracts.base import Refusal

try:
    from opentelemetry.exporter.otlp.proto.http.metric_exporter import OTLPMetricExporter
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.metrics import MeterProvider
    from opentelemetry.sdk.metrics.export import PeriodicExportingMetricReader
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor
except ImportError as error:
    raise Refusal("An OTLP endpoint is set, but Tieout's `telemetry` extra is not installed.") from error


def start(service: str) -> None:
    resource = Resource.create({"service.name": os.environ.get("OTEL_SERVICE_NAME") or service})
    tracing = TracerProvider(resource=resource)
    if is_exported("TRACES"):
        tracing.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    trace.set_tracer_provider(tracing)
    if is_exported("METRICS"):
        metrics.set_meter_provider(MeterProvider([PeriodicExportingMetricReader(OTLPMetricExporter())], resource))


def is_exported(signal: str) -> bool:
    endpoint = os.environ.get(f"OTEL_EXPORTER_OTLP_{signal}_ENDPOINT") or os.environ.get("OTEL_EXPORTER_OTLP_ENDPOINT")
    return bool(endpoint) and os.environ.get(f"OTEL_{signal}_EXPORTER") != "none"
