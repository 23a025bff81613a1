"""The operator's commands, and what upstream systems rely on, against the real agents."""

import json
import signal
import subprocess
import sys

import jsonschema
import pytest
import yaml

from support.bus import SLOW, eventually, serving, store_at
from support.files import EXAMPLE, ROOT, review_request
from support.processes import TIEOUT, running, tieout, wait_for
from support.toy import echo, only, opening, toy
from tieout import AsyncClient, Client, schemas
from tieout.hosts.bus import records
from tieout.hosts.bus.subjects import Address
from tieout.hosts.bus.submitting import submit


@pytest.fixture
def bus(nats_url, monkeypatch):
    monkeypatch.setenv("TIEOUT_NATS_URL", nats_url)
    with running(*TIEOUT, "serve", "all"):
        yield nats_url


def test_an_operator_lists_shows_replays_and_purges_a_run(bus):
    reply = Client().audit(review_request(run_id="first"))

    assert tieout("runs").stdout.splitlines()[1].split()[2:] == ["default", "first", "review", "failed"]
    shown = tieout("show", "first").stdout
    assert shown.index("run_requested") < shown.index("gate_passed") < shown.index("Outcome: failed.")
    assert shown.index("Outcome: failed.") < shown.index("Fix first")
    assert json.loads(tieout("show", "first", "--json").stdout)["reply"] == reply.to_json()
    assert tieout("dead-letters", "--json").stdout == ""

    again = tieout("replay", "first").stdout.strip()
    assert tieout("purge", "first").returncode == 0
    assert (
        Client().audit(review_request(run_id=again)).result["checklist"]["items"] == reply.result["checklist"]["items"]
    )
    assert [json.loads(line)["run_id"] for line in tieout("runs", "--json").stdout.splitlines()] == [again]
    assert tieout("show", "first").stderr == "Refused: The bus holds no run first.\n"
    assert tieout("purge", "*").returncode == 2


def test_an_operator_is_told_at_once_that_nothing_is_provisioned(nats_url):
    done = tieout("runs", "--nats", nats_url)

    assert (done.returncode, done.stderr) == (3, "The server has no Tieout streams yet. Run `tieout provision`.\n")
    tieout("provision", "--nats", nats_url)
    assert tieout("runs", "--nats", nats_url).stderr == "The bus holds no runs.\n"


async def test_only_provision_changes_what_exists(nats_url, monkeypatch):
    async def days():
        return (await store.jetstream.stream_info("TIEOUT_LOG")).config.max_age / 86400

    async with store_at(nats_url) as store:
        for wanted in (30, 60):
            monkeypatch.setenv("TIEOUT_RETENTION_DAYS", str(wanted))
            assert tieout("provision", "--nats", nats_url).returncode == 0
            assert await days() == wanted
        async with serving(nats_url, only("worker", toy(echo)), retention_days=1):
            await eventually(lambda: store.optional(lambda: store.jetstream.consumer_info("TIEOUT_LOG", "worker-job")))
        assert await days() == 60


async def test_the_latest_runs_are_listed_in_order_among_other_owners(nats_url):
    async with serving(nats_url, only("worker", toy(echo))), store_at(nats_url) as store:
        for n in range(40):
            await submit(store, Address("north" if n % 8 == 0 else "south", f"run{n}"), opening(), {})

        assert [run.run_id for run in await records.summaries(store, "north", 3)] == ["run16", "run24", "run32"]
        assert len(await records.summaries(store, None, 100)) == 40


async def test_a_malformed_request_still_gets_its_completion(bus):
    bodies = {
        "binary": (b"\xff\x00", "needs a kind"),
        "list": (b"[1]", "needs a kind"),
        "deep": (b"[" * 100_000, "needs a kind"),
        "date": (b'{"kind": "lint", "as_of": "soon"}', "as_of"),
        "path": (json.dumps({"kind": "lint", "model": str(EXAMPLE)}).encode(), "model"),
        "not~allowed": (b"{}", "A run_id must match"),
    }
    async with store_at(bus) as store:
        for run_id, (body, cause) in bodies.items():
            await store.put(Address("default", run_id).request, body)
            reply = await eventually(lambda run_id=run_id: records.reply_at(store, Address("default", run_id)))

            assert (reply.run_id, reply.outcome) == (run_id, "refused")
            assert cause in reply.error


def test_the_upstream_example_needs_no_tieout_import(bus):
    script = ROOT / "examples/upstream/submit.py"
    assert tieout("provision").returncode == 0

    done = subprocess.run([sys.executable, script, bus, "north", EXAMPLE], capture_output=True, timeout=SLOW)

    assert json.loads(done.stdout)["result"]["runway"]["scenarios"]
    assert "import tieout" not in script.read_text() and "from tieout" not in script.read_text()


async def test_what_crosses_the_bus_fits_the_published_documents(bus):
    files = schemas.files()
    channels = yaml.safe_load(files["asyncapi.yaml"])["channels"]

    def check(document, message):
        jsonschema.validate(document, json.loads(files[message["payload"]["$ref"].removeprefix("./")]))

    async with AsyncClient() as client, store_at(bus) as store:
        reply = await client.audit(review_request(run_id="R"))
        (request, _), *events = await (await records.log_at(store, Address("default", "R"))).timeline()

    check(json.loads(request.body), channels["request"]["messages"]["review"])
    for entry, event in events:
        channel = channels[event.type]
        assert entry.subject == channel["address"].format(owner="default", run_id="R", branch="main", attempt=0)
        check(event.to_json(), channel["messages"]["event"])
    jsonschema.validate(reply.result, json.loads(files["schemas/results/review.json"]))


def test_the_schemas_are_current():
    folder = ROOT / "contracts"
    paths = [folder / "asyncapi.yaml", *(folder / "schemas").rglob("*.json")]
    saved, fresh = {str(path.relative_to(folder)): path.read_text("utf-8") for path in paths}, schemas.files()

    assert not [name for name in saved | fresh if saved.get(name) != fresh.get(name)], "run `make schemas`"


def test_ctrl_c_ends_the_wait_for_a_run_that_no_agent_serves(nats_url):
    tieout("provision", "--nats", nats_url)

    with running(*TIEOUT, "lint", EXAMPLE, "--nats", nats_url) as waiting:
        wait_for(lambda: tieout("runs", "--json", "--nats", nats_url).stdout)
        waiting.send_signal(signal.SIGINT)

        assert waiting.wait(20) == 130
