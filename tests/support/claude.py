"""A local server that speaks the Messages API, for the real SDK to call."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Stopped(NamedTuple):
    text: str
    reason: str


class MessagesServer(ThreadingHTTPServer):
    """Set `answer` to a function of the request's body. It returns JSON data, text, `Stopped` or an HTTP status."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests = []
        self.answer = lambda body: 500
        self.url = f"http://127.0.0.1:{self.server_port}"


def schema_name(body):
    """The name of the model that the agent asked for."""
    return body["output_config"]["format"]["schema"]["title"]


def material(body):
    return json.loads(body["messages"][0]["content"])


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.requests.append(body)
        answer = self.server.answer(body)
        if isinstance(answer, int):
            return self.send(answer, {"type": "error", "error": {"type": "api_error", "message": "no"}})
        if not isinstance(answer, Stopped):
            answer = Stopped(answer if isinstance(answer, str) else json.dumps(answer), "end_turn")
        content = [{"type": "thinking", "thinking": "{}", "signature": "s"}, {"type": "text", "text": answer.text}]
        message = {"id": "msg_1", "type": "message", "role": "assistant", "model": body["model"], "content": content}
        usage = {"input_tokens": 120, "output_tokens": 30}
        return self.send(200, message | {"stop_reason": answer.reason, "usage": usage})

    def send(self, status, content):
        data = json.dumps(content).encode()
        self.send_response(status)
        for name, value in {
            "content-type": "application/json",
            "content-length": len(data),
            "retry-after-ms": 1,
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def messages_server():
    with MessagesServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
