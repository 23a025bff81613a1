"""A local server that speaks the Messages API, for the real SDK to call."""

import json
from typing import NamedTuple

from support.web import LocalServer

HEADERS = {"content-type": "application/json", "retry-after-ms": "1"}


class Stopped(NamedTuple):
    text: str
    reason: str


class MessagesServer(LocalServer):
    """Set `answer` to a function of the request's body. It returns JSON data, text, `Stopped` or an HTTP status."""

    def __init__(self):
        super().__init__()
        self.requests = []
        self.answer = lambda body: 500

    def respond(self, _, sent):
        self.requests.append(body := json.loads(sent))
        answer = self.answer(body)
        if isinstance(answer, int):
            status, reply = answer, {"type": "error", "error": {"type": "api_error", "message": "no"}}
        else:
            status, reply = 200, message_of(answer, body["model"])
        return status, HEADERS, json.dumps(reply).encode()


def message_of(answer, model):
    if not isinstance(answer, Stopped):
        answer = Stopped(answer if isinstance(answer, str) else json.dumps(answer), "end_turn")
    content = [{"type": "thinking", "thinking": "{}", "signature": "s"}, {"type": "text", "text": answer.text}]
    message = {"id": "msg_1", "type": "message", "role": "assistant", "model": model, "content": content}
    return message | {"stop_reason": answer.reason, "usage": {"input_tokens": 120, "output_tokens": 30}}


def schema_name(body):
    """The name of the model that the agent asked for."""
    return body["output_config"]["format"]["schema"]["title"]


def material(body):
    return json.loads(body["messages"][0]["content"])
