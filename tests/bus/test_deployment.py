"""docker-compose.yml without Docker: its commands, settings and NATS configuration, as plain processes."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import jsonschema
import nats
import pytest
import yaml

import tieout_agents
from support.bus import SLOW, Process, Server, free_port, serving, status
from support.files import EXAMPLE, ROOT, review_request
from support.processes import NATS_SERVER, TIEOUT, tieout, wait_for
from support.toy import ask, echo, toy
from tieout import AsyncClient, Client, schemas
from tieout.gateway.access import GatewaySettings
from tieout_contracts.audits import kinds, result_model

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
AGENTS = {service["command"][1] for service in SERVICES.values() if service.get("command", [""])[0] == "serve"}
EXAMPLES, QUESTION = EXAMPLE.parent, "What was inventory turnover in 2026?"
REQUESTS = {
    **{kind: {"model": EXAMPLE} for kind in ("extract", "lint", "review", "whatif")},
    "diff": {"old": EXAMPLE, "new": EXAMPLES / "room/model.xlsx"},
    "validate": {
        "payload": json.loads((EXAMPLES / "filing/payload.json").read_text()),
        "filing": EXAMPLES / "filing/annual-report.xml",
    },
    "accept": {"criteria": ["All tests pass"], "evidence": [EXAMPLES / "handoff"]},
    "judge": {"question": QUESTION, "passages": json.loads((EXAMPLES / "evidence/passages.json").read_text())},
    "find": {"question": QUESTION, "documents": [EXAMPLES / "evidence/report-2026.html"]},
    "comply": {"document": EXAMPLES / "marketing.txt"},
    "room": {"documents": sorted((EXAMPLES / "room").iterdir())},
}


def server_config(folder):
    """The shipped files, less what belongs to the container and what this server is too old for."""
    shutil.copytree(ROOT / "deploy/nats", folder / "nats")
    config = folder / "nats/server.conf"
    text = config.read_text().replace("/data", f'"{folder}"').replace("http_port: 8222", "")
    is_old = "v2.9." in subprocess.check_output([NATS_SERVER, "-v"], text=True)
    config.write_text(text.replace("sync_interval: always", "") if is_old else text)
    return config


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("compose")
    subprocess.run(["sh", ROOT / "deploy/make-env.sh"], cwd=folder, check=True)
    secrets = dict(line.split("=") for line in (folder / ".env").read_text().split())

    def environment(name):
        given = SERVICES[name]["environment"].items()
        return {key: re.sub(r"\$\{(\w+).*?\}", lambda used: secrets.get(used[1], ""), text) for key, text in given}

    with ExitStack() as processes:
        server = processes.enter_context(Server(None, "-c", server_config(folder), env=environment("nats")))
        here = {"TIEOUT_NATS_URL": server.url, "TIEOUT_GATEWAY_HOST": "127.0.0.1"}
        operator = os.environ | environment("provision") | here
        assert tieout(*SERVICES["provision"]["command"], env=operator).returncode == 0
        ports = {name: free_port() for name in [*tieout_agents.names(), "gateway"]}
        for name, port in ports.items():
            env = environment(name) | here | {"TIEOUT_HEALTH_PORT": port, "TIEOUT_GATEWAY_PORT": port}
            processes.enter_context(Process(*TIEOUT, *SERVICES[name]["command"], env=env))
        wait_for(lambda: all(status(port, "/readyz") == 200 for port in ports.values()), 2 * SLOW)
        yield SimpleNamespace(
            upstream=server.url.replace("//", f"//upstream:{secrets['UPSTREAM_PASSWORD']}@"),
            gateway=f"http://127.0.0.1:{ports['gateway']}",
            token=secrets["TIEOUT_GATEWAY_TOKENS"].partition(":")[2],
            operator=operator,
            url=server.url,
        )


def test_compose_and_the_chart_list_every_agent():
    chart = yaml.safe_load((ROOT / "deploy/helm/tieout/values.yaml").read_text())

    assert set(tieout_agents.names()) == AGENTS == set(chart["agents"])


def test_every_setting_is_documented():
    page = (ROOT / "docs/configuration.md").read_text()

    assert not [name for name in GatewaySettings.model_fields if f"`TIEOUT_{name.upper()}`" not in page]


def test_the_stack_gives_the_embedded_result_through_every_door(stack, monkeypatch):
    monkeypatch.setenv("TIEOUT_OWNER", "upstream")
    request = review_request(run_id="doors")
    example = [sys.executable, ROOT / "examples/upstream/submit.py", stack.upstream, "upstream", EXAMPLE]

    reply = Client(stack.upstream).audit(request)
    bearer = {"Authorization": f"Bearer {stack.token}"}
    over_http = httpx.get(f"{stack.gateway}/runs/doors", headers=bearer, timeout=SLOW, trust_env=False)

    assert over_http.json() == reply.to_json() == Client().audit(request).to_json()
    assert json.loads(subprocess.check_output(example, timeout=SLOW))["result"]["coaching"]
    assert tieout("purge", "doors", env=stack.operator).returncode == 0


@pytest.mark.parametrize("kind", kinds())
def test_every_kind_gives_the_embedded_result_and_fits_its_schemas(stack, kind, monkeypatch):
    monkeypatch.setenv("TIEOUT_OWNER", "upstream")
    request, events = {"kind": kind, "run_id": kind, "as_of": "2027-01-04"} | REQUESTS[kind], []

    reply = Client(stack.upstream).audit(request, events.append)

    assert reply == Client().audit(request)
    jsonschema.validate(events[0].to_json()["data"]["request"], schemas.request_schema(kind))
    jsonschema.validate(reply.result, schemas.written(result_model(kind)))
    for event in events:
        jsonschema.validate(event.to_json(), schemas.event_schema(schemas.logged_messages()[event.type]))


def test_the_bus_needs_credentials(stack):
    assert "Authorization Violation" in Client(stack.url).audit(review_request()).error


async def test_a_submitter_can_neither_write_results_nor_read_others_files(stack, monkeypatch):
    monkeypatch.setenv("TIEOUT_OWNER", "rival")
    operator = {"user": "operator", "password": stack.operator["TIEOUT_NATS_PASSWORD"]}
    forged = "tieout.out.upstream.forged.event.main.run_completed.0"
    async with await nats.connect(stack.upstream) as submitter, await nats.connect(stack.url, **operator) as insider:
        overheard = await submitter.subscribe("tieout.>")
        async with AsyncClient(stack.url.replace("//", "//{user}:{password}@".format(**operator))) as rival:
            await rival.audit(review_request(run_id="theirs"))
        assert overheard.pending_msgs == 0

        async def answer(subject, body=b""):
            try:
                return (await submitter.request(subject, body, timeout=2)).data
            except nats.errors.Error:
                return b""

        answers = await asyncio.gather(
            answer(forged, b"{}"),
            answer("tieout.in.rival.planted.request", b"{}"),
            answer("$JS.API.DIRECT.GET.TIEOUT_INTAKE.tieout.in.rival.theirs.request"),
            answer("$JS.API.DIRECT.GET.TIEOUT_INTAKE.tieout.in.*.theirs.request"),
            answer("$JS.API.STREAM.MSG.GET.TIEOUT_INTAKE", b'{"last_by_subj": "tieout.in.rival.theirs.request"}'),
        )
        await submitter.publish("tieout.in.upstream.echoed.request", b"{}", reply=forged)
        assert b"seq" in await answer("tieout.in.upstream.own.request", b"{}")
        log = await insider.jetstream().stream_info("TIEOUT_LOG", subjects_filter=forged)

    assert all(not answer or b"error" in answer for answer in answers)
    assert not log.state.subjects


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
async def test_mutual_tls_and_a_token(tmp_path, monkeypatch):
    cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    make = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=test"]
    make += ["-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*make, "-out", cert, "-keyout", key], check=True, capture_output=True)
    tls = ["--tlsverify", "--tlscert", cert, "--tlskey", key, "--tlscacert", cert]
    with Server(tmp_path / "data", *tls, "--auth", "s3cret") as server:
        monkeypatch.setenv("TIEOUT_NATS_TOKEN", "s3cret")
        assert "certificate verify failed" in (await ask(server.url)).error
        for name, path in {"CA": cert, "CERT": cert, "KEY": key}.items():
            monkeypatch.setenv(f"TIEOUT_NATS_TLS_{name}", str(path))
        async with serving(server.url, toy(echo)):
            assert (await ask(server.url)).outcome == "passed"
