import json
import os
import subprocess

import pytest

from support.bus import Server, free_port, gateway
from support.files import EXAMPLE, review_request
from support.processes import TIEOUT, running, tieout
from tieout import Client

NORTH, SOUTH = ({"Authorization": f"Bearer {owner}-0123456789abcdef"} for owner in ("north", "south"))
TOKENS = {"TIEOUT_GATEWAY_TOKENS": "north:north-0123456789abcdef, south:south-0123456789abcdef"}


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("nats")) as server, running(*TIEOUT, "serve", "all", "--nats", server.url):
        yield server.url


@pytest.fixture(scope="module")
def http(url):
    with gateway(url, TOKENS | {"TIEOUT_GATEWAY_MAX_BYTES": "1MiB"}) as client:
        client.headers.update(NORTH)
        yield client


def post(http, request, wait=0, content=None, **options):
    fields = {"request": json.dumps({name: value for name, value in request.items() if name != "model"})}
    files = {"model": ("model.xlsx", content or EXAMPLE.read_bytes())}
    return http.post("/runs", params={"wait": wait}, data=fields, files=files, **options)


def events_of(http, run_id):
    stream = http.get(f"/runs/{run_id}/events").text
    blocks = (dict(line.split(": ", 1) for line in block.splitlines()) for block in stream.split("\n\n"))
    return [(block["event"], json.loads(block["data"])) for block in blocks if "event" in block]


def test_a_run_is_submitted_followed_fetched_and_rendered(http):
    request = review_request(run_id="whole")

    accepted = post(http, request)
    *steps, (last, reply) = followed = events_of(http, "whole")

    assert accepted.headers["Location"] == "/runs/whole"
    assert (last, reply) == ("reply", Client().audit(request).to_json())
    assert (steps[0][1]["type"], steps[-1][1]["type"]) == ("run_requested", "run_completed")
    assert len(events_of(http, "whole")) == len(followed)
    assert http.get("/runs/whole").json() == post(http, request).json() == reply
    assert "Runway" in http.get("/runs/whole/report/report.md").text
    assert "report.json" in http.get("/runs/whole/report/other").json()["detail"]
    assert post(http, review_request(run_id="whole", company={})).status_code == 409


def test_a_field_takes_many_files_and_a_room_is_rendered(http):
    files = [("documents", (path.name, path.read_bytes())) for path in (EXAMPLE.parent / "room").iterdir()]

    reply = http.post("/runs?wait=170", data={"request": '{"kind": "room", "run_id": "room"}'}, files=files).json()

    assert reply["result"]["claims"]
    for page in ("room.html", "review/report.html"):
        assert http.get(f"/runs/room/report/{page}").headers["Content-Type"].startswith("text/html")


def test_a_token_sees_only_its_own_runs(http):
    assert post(http, review_request(run_id="private"), wait=120).status_code == 200

    for path in ("/runs/private", "/runs/private/events", "/runs/private/report/report.md"):
        assert http.get(path, headers=SOUTH).status_code == 404
        assert http.get(path, headers={"Authorization": "Bearer wrong"}).status_code == 401
    assert http.get("/runs/*").status_code == 422
    assert post(http, review_request(), headers={"Authorization": ""}).status_code == 401


def test_no_request_names_a_path_or_a_url(http):
    for source in (str(EXAMPLE), EXAMPLE.as_uri(), f"{http.base_url}/openapi.json"):
        inline = http.post("/runs", json={"kind": "lint", "model": source})
        as_field = http.post("/runs", files={"request": (None, '{"kind": "lint"}'), "model": (None, source)})
        beside = post(http, review_request(corrections=source))

        assert [answer.status_code for answer in (inline, as_field, beside)] == [400] * 3


@pytest.mark.parametrize("body", [b"", b"[]", b"{", b"[" * 50_000, b'{"kind": ["x"]}', b'{"kind": "\\ud800"}'])
def test_a_body_that_is_no_request_is_refused_with_its_cause(http, body):
    answer = http.post("/runs", content=body)

    assert answer.status_code == 400
    assert "request" in answer.json()["detail"]


def test_a_file_that_is_no_model_ends_refused(http):
    assert post(http, review_request(), wait=120, content=b"not a workbook").json()["outcome"] == "refused"


def test_a_body_past_the_limit_is_refused(http):
    assert post(http, review_request(), content=os.urandom(2**20 + 1)).status_code == 413
    assert http.post("/runs", content=iter([b" " * 2**19] * 3)).status_code == 413


def test_the_openapi_document_lists_the_routes(http):
    assert {"/runs", "/runs/{run_id}", "/runs/{run_id}/events"} <= http.get("/openapi.json").json()["paths"].keys()


def test_each_owner_has_its_own_rate_limit(url):
    with gateway(url, TOKENS | {"TIEOUT_GATEWAY_RATE": "2"}) as http:
        answers = [http.get("/runs/none", headers=NORTH) for _ in range(6)]

        assert next(answer for answer in answers if answer.status_code == 429).headers["Retry-After"]
        assert http.get("/runs/none", headers=SOUTH).status_code == 404


def test_without_tokens_only_local_programs_are_served(url):
    with gateway(url) as http:
        assert http.get("/runs/none").status_code == 404
        assert http.get("/runs/none", headers={"Host": "rebound.example"}).status_code == 403
        assert post(http, review_request(), headers={"Origin": "https://page.example"}).status_code == 403


@pytest.mark.parametrize("tokens", ["", "north:short", "north:0123456789abcdef,south:0123456789abcdef"])
def test_a_wider_address_needs_sound_tokens(url, tokens):
    done = tieout("gateway", "--host", "0.0.0.0", "--nats", url, env=os.environ | {"TIEOUT_GATEWAY_TOKENS": tokens})

    assert done.returncode == 2
    assert "TIEOUT_GATEWAY_TOKENS" in done.stderr


def test_a_gateway_that_still_waits_for_the_bus_can_be_stopped():
    command = *TIEOUT, "gateway", "--port", free_port(), "--nats", f"nats://127.0.0.1:{free_port()}"
    with running(*command, stderr=subprocess.PIPE, text=True) as waiting:
        assert "no server is listening" in waiting.stderr.readline()
        waiting.terminate()

        assert waiting.wait(30) == 0
