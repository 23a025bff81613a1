"""Child runs on both hosts."""

from support.bus import serving, store_at
from support.toy import Lost, ask, opening, toy
from tieout.hosts.bus import records
from tieout.hosts.embedded import EmbeddedHost
from tieout_contracts.base import FileRef

FILE = FileRef.of("deck", b"figures").to_json()
PARTS = [{"kind": "toy", "file": FILE}, {"kind": "toy", "parts": [{"kind": "toy", "file": FILE}]}]


def read(request, run):
    return {"read": run.read(FileRef(**request["file"])).decode()}


AGENTS = toy(read)


async def test_children_read_their_parents_files_and_go_with_it(nats_url, monkeypatch):
    monkeypatch.setenv("TIEOUT_OWNER", "north")
    async with serving(nats_url, AGENTS), store_at(nats_url) as store:
        reply = await ask(nats_url, "R", [b"figures"], parts=PARTS)
        record = await records.record(store, "R", None)
        listed = await records.summaries(store, None, 10)
        await records.purge(store, "R", "north")
        left = await store.subjects("tieout.out.>")

    assert reply.result == {"R~0": {"read": "figures"}, "R~1": {"R~1~0": {"read": "figures"}}}
    assert reply == await EmbeddedHost(agents=AGENTS).run(opening("R", parts=PARTS), {FILE["digest"]: b"figures"})
    assert (record.owner, {step.run_id for step in record.timeline}) == ("north", {"R", "R~0", "R~1", "R~1~0"})
    assert ([run.run_id for run in listed], left) == (["R"], [])


async def test_a_child_that_misses_its_deadline_is_reported_to_its_parent(nats_url):
    async with serving(nats_url, AGENTS, deadline=3):
        reply = await ask(nats_url, "R", [b"figures"], parts=[PARTS[0], {"kind": "toy", "lost": True}])

    assert reply.result == {"R~0": {"read": "figures"}, "R~1": "No result came from absentee."}


async def test_a_parent_that_ends_without_its_child_names_it():
    host = EmbeddedHost(agents=AGENTS | {"absentee": {Lost: lambda *_: []}})

    reply = await host.run(opening(parts=[{"kind": "find", "lost": True}]), {})

    assert reply.error == "No result came from the find audit."
