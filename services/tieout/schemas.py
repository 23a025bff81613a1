"""Generates the JSON Schemas and the AsyncAPI document from the contracts: python -m tieout.schemas FOLDER"""

import json
import shutil
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel

import tieout_agents
from tieout.hosts.bus.subjects import BODY_HEADER, TODAY_HEADER, Address, chunk, live
from tieout_contracts import events
from tieout_contracts.audits import kinds, request_model, result_model
from tieout_contracts.audits.review import EXPORTS
from tieout_contracts.base import Json, Message, Reply
from tieout_contracts.corrections import Corrections
from tieout_contracts.exchange import DeckReview, Sizing

DIALECT = "https://json-schema.org/draft/2020-12/schema"
RUN = Address("{owner}", "{run_id}")
IMPORTS: dict[str, type[BaseModel]] = {
    "corrections.json": Corrections,
    "sizing.json": Sizing,
    "deck_review.json": DeckReview,
}
PARAMETERS = {
    "owner": "The submitter.",
    "run_id": "Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.",
    "branch": "`main`, or the path of a child run, such as `2` or `2~0`.",
    "attempt": "0, or the number of a step that repeats.",
    "digest": "The SHA-256 of the whole file, in lower-case hex.",
    "index": "The chunk's number, from 0.",
    "agent": "The agent's name.",
    "sequence": "The stream sequence of the event on trial.",
}
HEADERS = {
    "traceparent": "The W3C trace context.",
    "Nats-Expected-Last-Subject-Sequence": "0, so that a second write fails with error 10071.",
    BODY_HEADER: "If present, the payload is empty and the JSON is in the run's file with this digest.",
    TODAY_HEADER: "On a request with no `as_of`: the date to use, as YYYY-MM-DD. It is the day of arrival by default.",
}
BYTES = {"contentType": "application/octet-stream", "payload": {"type": "string", "format": "binary"}}


def logged_messages() -> dict[str, type[Message]]:
    """All that an agent handles or that the host itself writes. A deadline is never written."""
    handled = {message for name in tieout_agents.names() for message in tieout_agents.load(name)}
    handled.update([events.RunCompleted, events.TokensReserved, events.ChildRequested, events.ChildCompleted])
    handled.discard(events.DeadlinePassed)
    return dict(sorted((message.event_type(), message) for message in handled))


def written(model: type[BaseModel]) -> Json:
    return model.model_json_schema(mode="serialization")


def request_schema(kind: str) -> Json:
    schema = request_model(kind).model_json_schema()
    return schema | {"required": ["kind", *schema.get("required", ())]}


def event_schema(message: type[Message]) -> Json:
    envelope, data = written(events.Event), written(message)
    envelope["properties"] |= {"type": {"const": message.event_type()}, "data": data}
    return envelope | {"title": f"{message.__name__} event", "$defs": data.pop("$defs", {})}


def schemas() -> dict[str, Json]:
    exports: dict[str, Any] = EXPORTS
    return {
        "reply.json": written(Reply),
        "dead_letter.json": written(events.DeadLetter),
        **{f"requests/{kind}.json": request_schema(kind) for kind in kinds()},
        **{f"results/{kind}.json": written(result_model(kind)) for kind in kinds()},
        **{f"events/{name}.json": event_schema(message) for name, message in logged_messages().items()},
        **{f"exports/{name}": written(model) for name, model in exports.items()},
        **{f"imports/{name}": model.model_json_schema() for name, model in IMPORTS.items()},
    }


def carrying(schema: str) -> Json:
    return {"headers": {"$ref": "#/components/schemas/headers"}, "payload": {"$ref": f"./schemas/{schema}.json"}}


def channel(address: str, description: str, **messages: Json) -> Json:
    parameters = {name: {"description": words} for name, words in PARAMETERS.items() if f"{{{name}}}" in address}
    return {"address": address, "description": description, "parameters": parameters, "messages": messages}


def asyncapi() -> Json:
    headers = {name: {"type": "string", "description": words} for name, words in HEADERS.items()}
    requests = {kind: carrying(f"requests/{kind}") for kind in kinds()}
    received = {
        "upload": channel(chunk(RUN.submitted, "{digest}", "{index}"), "A file, before its request.", chunk=BYTES),
        "request": channel(RUN.request, "Starts a run.", **requests),
    }
    completion = carrying("events/run_completed")
    sent = {
        "file": channel(chunk(RUN.logged, "{digest}", "{index}"), "A large event or an agent's file.", chunk=BYTES),
        "live_completion": channel(live(RUN.completion), "Repeats the completion, at most once.", event=completion),
        "dead_letter": channel(RUN.dead_letter("{agent}"), "An event given up on.", letter=carrying("dead_letter")),
        "trial": channel(RUN.trial("{agent}", "{sequence}", "{attempt}"), "A late retry. It is empty.", note=BYTES),
    }
    for name, message in logged_messages().items():
        readers = ", ".join(message.to) or "no agent"
        address = RUN.event("~{branch}", name, "{attempt}")
        sent[name] = channel(address, f"Handled by {readers}.", event=carrying(f"events/{name}"))
    return {
        "asyncapi": "3.0.0",
        "info": {"title": "Tieout", "version": version("tieout"), "description": "Subjects on NATS JetStream."},
        "defaultContentType": "application/json",
        "components": {"schemas": {"headers": {"type": "object", "properties": headers}}},
        "channels": received | sent,
        "operations": {
            name: {"action": "receive" if name in received else "send", "channel": {"$ref": f"#/channels/{name}"}}
            for name in received | sent
        },
    }


def files() -> dict[str, str]:
    texts = {
        f"schemas/{name}": json.dumps({"$schema": DIALECT} | one, indent=1) + "\n" for name, one in schemas().items()
    }
    # The trip through JSON removes shared objects, which YAML would write as anchors.
    return texts | {"asyncapi.yaml": yaml.safe_dump(json.loads(json.dumps(asyncapi())), sort_keys=False, width=120)}


if __name__ == "__main__":
    shutil.rmtree(Path(sys.argv[1], "schemas"), ignore_errors=True)
    for name, text in files().items():
        Path(sys.argv[1], name).parent.mkdir(parents=True, exist_ok=True)
        Path(sys.argv[1], name).write_text(text, encoding="utf-8")
