"""A service's log: one JSON object a line, with the run and trace that it concerns."""

import logging
import os
import traceback
from typing import Any

from opentelemetry import trace
from pythonjsonlogger.json import JsonFormatter

from tieout.telemetry import current_run


class RunFormatter(JsonFormatter):
    def add_fields(self, log_data: dict[str, Any], record: logging.LogRecord, message_dict: dict[str, Any]) -> None:
        super().add_fields(log_data, record, message_dict)
        log_data.pop("color_message", None)  # uvicorn's copy of a message, for terminals
        if run_id := current_run.get():
            log_data["run_id"] = run_id
        if (context := trace.get_current_span().get_span_context()).is_valid:
            log_data["trace_id"] = trace.format_trace_id(context.trace_id)

    def formatException(self, ei: Any) -> str:
        """Without the message, which can quote a file."""
        return "".join([*traceback.format_tb(ei[2]), ei[0].__name__])


def log_as_json() -> None:
    handler = logging.StreamHandler()
    names = {"levelname": "level", "name": "logger"}
    handler.setFormatter(RunFormatter(["levelname", "name", "message"], rename_fields=names, timestamp=True))
    logging.basicConfig(level="DEBUG" if os.environ.get("TIEOUT_DEBUG") else "INFO", handlers=[handler], force=True)
