"""What the bus promises about one run, shown with a two-agent system in this process."""

import asyncio
import json
import os
import threading
import time
from collections import Counter
from urllib.parse import urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.bus import SLOW, Server, eventually, serving, store_at
from support.toy import Job, ask, echo, only, opening, toy
from tieout.hosts.bus import records
from tieout.hosts.bus.recent import Recent
from tieout.hosts.bus.remote import BusHost
from tieout.hosts.bus.store import CHUNK_BYTES, BusFull
from tieout.hosts.bus.subjects import Address
from tieout.hosts.bus.submitting import submit
from tieout_contracts.base import FileRef, Refusal


async def test_the_same_submission_is_harmless_and_other_content_is_refused(nats_url):
    calls = []
    async with serving(nats_url, toy(lambda request, _: calls.append(1) or request)):
        first, second = await asyncio.gather(ask(nats_url, "one", n=1), ask(nats_url, "one", n=1))
        third = await ask(nats_url, "one", n=1)
        with pytest.raises(Refusal, match="already exists with other content"):
            await ask(nats_url, "one", n=2)

    assert first == second == third
    assert (first.outcome, len(calls)) == ("passed", 1)


async def test_a_run_id_stays_taken_until_its_result_expires(nats_url):
    async with serving(nats_url, toy(echo)), store_at(nats_url) as store:
        first = await ask(nats_url, "old", n=1)
        await store.jetstream.purge_stream("TIEOUT_INTAKE")
        with pytest.raises(Refusal, match="already exists"):
            await submit(store, Address("default", "old"), opening("old", n=2), {})

        assert await ask(nats_url, "old", n=1) == first


async def test_two_owners_may_use_one_run_id(nats_url, monkeypatch):
    async with serving(nats_url, toy(echo)):
        for owner in ("north", "south"):
            monkeypatch.setenv("TIEOUT_OWNER", owner)
            assert (await ask(nats_url, "same", who=owner)).result["who"] == owner


async def test_one_host_carries_many_runs_at_once(nats_url):
    host = BusHost(nats_url)
    async with serving(nats_url, toy(echo)):
        replies = await asyncio.gather(*(host.run(opening(n=n), {}) for n in range(200)))
    await host.close()

    assert [reply.result["n"] for reply in replies] == list(range(200))


@pytest.mark.parametrize("size", [0, CHUNK_BYTES, 5 * CHUNK_BYTES + 1])
async def test_files_of_any_size_travel_both_ways(nats_url, size):
    def double(request, run):
        stored = run.store("twice", 2 * run.read(FileRef(**request["file"])))
        return FileRef.of("", run.read(stored)).to_json()

    content = os.urandom(size)
    async with serving(nats_url, toy(double)):
        reply = await ask(nats_url, files=[content], file=FileRef.of("once", content).to_json())

    assert reply.result == FileRef.of("", 2 * content).to_json()


async def test_a_digest_does_not_open_another_runs_file(nats_url):
    file = FileRef.of("private", b"figures").to_json()
    async with serving(nats_url, toy(lambda request, run: {"read": run.read(FileRef(**request["file"])).decode()})):
        assert (await ask(nats_url, files=[b"figures"], file=file)).outcome == "passed"
        assert (await ask(nats_url, file=file)).outcome == "refused"


@pytest.mark.parametrize("text", ["short", "long" * CHUNK_BYTES], ids=["inline", "as a file"])
async def test_a_users_data_is_never_taken_for_a_pointer(nats_url, text):
    request = {"$blob": "0" * 64, "Tieout-Body": "0" * 64, "text": text}
    async with serving(nats_url, toy(echo)):
        assert (await ask(nats_url, **request)).result == {"kind": "toy"} | request


async def test_a_transient_failure_is_retried(nats_url):
    failures = [OSError(), OSError(), OSError()]

    def flaky(request, _):
        if failures:
            raise failures.pop()
        return request

    async with serving(nats_url, toy(flaky)):
        assert (await ask(nats_url)).outcome == "passed"


@pytest.mark.parametrize("fault", [ZeroDivisionError, SystemExit])
async def test_poison_ends_its_own_run_and_can_be_replayed(nats_url, fault):
    calls, mended = Counter(), threading.Event()

    def work(request, run):
        calls[run.id] += 1
        if "file" in request and not mended.is_set():
            raise fault
        return {"read": run.read(FileRef(**request["file"])).decode()} if "file" in request else request

    async with serving(nats_url, toy(work), concurrency=1), store_at(nats_url) as store:
        poison = ask(nats_url, "bad", [b"figures"], file=FileRef.of("f", b"figures").to_json())
        bad, *others = await asyncio.gather(poison, *(ask(nats_url) for _ in range(5)))
        [letter] = await records.dead_letters(store, None, 10)
        mended.set()
        again = Address("default", await records.replay(store, "bad", None))
        replayed = await eventually(lambda: records.reply_at(store, again))

    assert (bad.outcome, calls["bad"]) == ("incomplete", 5)
    assert (letter.run_id, letter.agent, letter.error) == ("bad", "worker", bad.error)
    assert {reply.outcome for reply in others} == {"passed"}
    assert replayed.result == {"read": "figures"}


async def test_an_event_that_cannot_be_decoded_ends_its_run(nats_url):
    async with serving(nats_url, only("worker", toy(echo))), store_at(nats_url) as store:
        address = Address("default", "torn")
        await submit(store, address, opening("torn"), {})
        log = await records.log_at(store, address)
        await store.put(address.event("torn", Job.event_type(), 0), b"{", {"Tieout-Serial": log.serial})
        async with serving(nats_url, only("aggregator", toy(echo))):
            reply = await ask(nats_url, "torn")

    assert (reply.outcome, reply.error) == ("incomplete", "worker crashed with ValidationError.")


@pytest.mark.parametrize(
    "run_id, status", [(b"caf\xe9", b""), ("café".encode(), b""), (b"*", b""), (b"fine", b" 100 caf\xe9")]
)
async def test_a_request_in_another_encoding_stops_no_other_run(nats_url, run_id, status):
    headers = b"NATS/1.0%s\r\n\r\n" % status
    line = b"HPUB tieout.in.default.%s.request %d %d" % (run_id, len(headers), len(headers) + 2)
    async with serving(nats_url, toy(echo)), store_at(nats_url) as store:
        await ask(nats_url, "before")
        _, writer = await asyncio.open_connection(urlsplit(nats_url).hostname, urlsplit(nats_url).port)
        writer.write(b'CONNECT {"headers": true}\r\n%s\r\n%s{}\r\n' % (line, headers))
        await eventually(lambda: store.get(Address().request, first_from=2))
        writer.close()

        assert (await ask(nats_url, "after")).outcome == "passed"
        assert {run.run_id for run in await records.summaries(store, None, 9)} - {"fine"} == {"before", "after"}


async def test_long_work_is_done_once(nats_url):
    calls = []
    async with serving(nats_url, toy(lambda request, _: calls.append(time.sleep(8)) or request), ack_wait=5):
        assert (await ask(nats_url)).outcome == "passed"

    assert len(calls) == 1


async def test_a_stage_that_hangs_ends_its_run_and_frees_its_place(nats_url):
    released = threading.Event()
    agents = toy(lambda request, _: (request.get("hang") and released.wait(SLOW)) or None)
    async with serving(nats_url, agents, deadline=3, concurrency=1):
        hung, other = await ask(nats_url, hang=True), await ask(nats_url)
    released.set()

    assert (hung.outcome, hung.error) == ("incomplete", "worker missed its deadline of 3 seconds.")
    assert other.outcome == "passed"


async def test_a_backlog_longer_than_the_deadline_fails_no_run(nats_url):
    async with serving(nats_url, toy(lambda request, _: time.sleep(0.5) or request), deadline=3, concurrency=1):
        replies = await asyncio.gather(*(ask(nats_url) for _ in range(16)))

    assert {reply.outcome for reply in replies} == {"passed"}


async def test_an_aggregator_outage_longer_than_the_deadline_fails_no_run(nats_url):
    agents, runs = toy(echo), [Address("default", f"run{n}") for n in range(20)]
    async with store_at(nats_url) as store:
        async with serving(nats_url, only("aggregator", agents)):
            for run in runs:
                await submit(store, run, opening(run.root), {})
                await eventually(lambda run=run: store.get(run.event(run.root, Job.event_type(), 0)))
        async with serving(nats_url, only("worker", agents)):
            for run in runs:
                await eventually(lambda run=run: store.get(run.event(run.root, "finished", 0)))
        await asyncio.sleep(2)
        async with serving(nats_url, only("aggregator", agents), deadline=2):
            assert {(await ask(nats_url, run.root)).outcome for run in runs} == {"passed"}


async def test_a_full_intake_refuses_new_work_and_finishes_what_it_accepted(nats_url):
    agents, accepted = toy(lambda *_: {"large": "x" * 100_000}), []
    async with serving(nats_url, only("worker", agents), intake_bytes=50_000), store_at(nats_url) as store:
        with pytest.raises(BusFull):
            for n in range(100):
                await submit(store, Address("default", f"run{n}"), opening(f"run{n}", text="x" * 5000), {})
                accepted.append(f"run{n}")
        async with serving(nats_url, only("aggregator", agents)):
            replies = [await ask(nats_url, run_id, text="x" * 5000) for run_id in accepted]

    assert {reply.outcome for reply in replies} == {"passed"}


async def test_a_run_outlasts_a_restart_of_the_server(tmp_path):
    started, released = threading.Event(), threading.Event()

    def held(request, _):
        started.set()
        released.wait(SLOW)
        return request

    with Server(tmp_path) as server:
        async with serving(server.url, toy(held), ack_wait=3):
            waiting = asyncio.create_task(ask(server.url))
            await asyncio.to_thread(started.wait, SLOW)
            server.kill()
            released.set()
            await asyncio.sleep(4)
            server.start()

            assert (await waiting).outcome == "passed"


async def test_no_server_is_an_incomplete_reply_without_the_password(tmp_path):
    reply = await ask(Server(tmp_path).url.replace("//", "//user:hunter2@"))

    assert reply.outcome == "incomplete"
    assert (
        reply.error == "The bus cannot be reached: no server is listening at the address in --nats or TIEOUT_NATS_URL."
    )


async def test_purging_leaves_nothing_of_one_run_and_frees_its_id(nats_url):
    agents = toy(lambda request, run: request | run.store("made", b"derived").to_json())
    async with serving(nats_url, agents), store_at(nats_url) as store:
        await ask(nats_url, "gone", [b"shared"], n=1)
        await ask(nats_url, "kept", [b"shared"])
        before = await store.subjects("tieout.in.>") + await store.subjects("tieout.out.>")
        await records.purge(store, "gone", None)
        after = await store.subjects("tieout.in.>") + await store.subjects("tieout.out.>")
        again = await ask(nats_url, "gone", n=2)

    assert after == [subject for subject in before if ".kept." in subject] != before
    assert again.result["n"] == 2


async def test_a_run_cannot_be_purged_before_it_ends(nats_url):
    async with serving(nats_url, only("worker", toy(echo))), store_at(nats_url) as store:
        await submit(store, Address("default", "open"), opening("open"), {})
        with pytest.raises(Refusal, match="has not ended"):
            await records.purge(store, "open", None)


async def test_retention_covers_requests_files_and_events(nats_url):
    async def is_empty():
        return not await store.subjects("tieout.in.>") + await store.subjects("tieout.out.>")

    async with serving(nats_url, toy(echo), retention_days=8 / 86400), store_at(nats_url) as store:
        assert (await ask(nats_url, files=[b"figures"])).outcome == "passed"
        await eventually(is_empty)


@pytest.mark.parametrize("setting, allowed", [(None, False), ("true", True)])
async def test_only_the_operator_allows_claude(nats_url, monkeypatch, setting, allowed):
    monkeypatch.setenv("TIEOUT_ALLOW_CLAUDE", setting or "")
    async with serving(nats_url, toy(lambda _, run: {"allowed": run.claude_allowed})):
        assert (await ask(nats_url, claude=True)).result == {"allowed": allowed}


async def test_a_submitter_cannot_forge_the_envelope(nats_url):
    forged = json.dumps({"run_id": "another", "producer": "coach", "input_digest": "0" * 64}).encode()
    async with serving(nats_url, toy(lambda _, run: {"id": run.id})), store_at(nats_url) as store:
        await store.put(Address("default", "mine").request, forged)
        reply = await eventually(lambda: records.reply_at(store, Address("default", "mine")))

    assert reply.result == {"id": "mine"}


@given(st.lists(st.tuples(st.integers(0, 20), st.integers(0, Recent.MAX_BYTES + 1))))
def test_the_events_kept_in_memory_are_bounded(added):
    recent = Recent()
    for key, size in added:
        recent.add(key, "event", size)

    assert recent.size == sum(size for _, size in recent.sizes) <= Recent.MAX_BYTES
    assert list(recent.events) == [key for key, _ in recent.sizes]
