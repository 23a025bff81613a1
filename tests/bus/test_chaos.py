"""Real audits through a three-node cluster while agents and stream leaders are killed. `make chaos` runs 1,000."""

import asyncio
import os
import random
import subprocess
from collections import Counter, defaultdict
from contextlib import ExitStack

import nats

from support.bus import SLOW, Process, Server, distinct_copy, free_port
from support.files import review_request
from support.processes import TIEOUT, tieout, wait_for
from tieout import AsyncClient
from tieout.hosts.bus import records
from tieout.hosts.bus.store import Store
from tieout.hosts.bus.subjects import INTAKE, LOG, Address, live

RUNS = int(os.environ.get("CHAOS_RUNS", 40))
IN_FLIGHT = min(16, RUNS // 5)
RUNS_FOR_EACH_KILL = min(20, RUNS // 5)
WORKERS = ["extractor", "formula_auditor", "validator", "checklist", "unit_economics", "runway", "coach"]
SETTINGS = {"TIEOUT_REPLICAS": "3", "TIEOUT_ACK_WAIT": "5", "TIEOUT_PROVISION": "false"}


def request(number):
    """Each review has its own file, name and date, so that a mixed run differs from its embedded twin."""
    run_id, model, day = f"run{number}", distinct_copy(number), f"2027-01-{1 + number % 28:02}"
    if number % 4 == 3:
        return {"kind": "lint", "run_id": run_id, "model": model}
    return review_request(run_id=run_id, model=model, company={"name": f"Company {number}"}, as_of=day)


def cluster(folder):
    routes = [f"nats://127.0.0.1:{free_port()}" for _ in range(3)]
    joining = ["--cluster_name", "chaos", "--routes", ",".join(routes)]
    return {f"n{n}": Server(folder / f"n{n}", "-n", f"n{n}", "--cluster", at, *joining) for n, at in enumerate(routes)}


async def healthy_leader(store, stream):
    """A second server may go only once the first has caught up, or the cluster would have no quorum."""
    while True:
        infos = [await store.persist(lambda name=name: store.jetstream.stream_info(name)) for name in (stream, LOG)]
        if all(info.cluster.leader and all(one.current for one in info.cluster.replicas or ()) for info in infos):
            return infos[0].cluster.leader
        await asyncio.sleep(0.2)


async def test_no_run_is_lost_duplicated_mixed_or_changed(tmp_path, monkeypatch):
    monkeypatch.setenv("TIEOUT_BUS_TIMEOUT", str(SLOW))
    servers, choice = cluster(tmp_path), random.Random(0).choice
    url = ",".join(server.url for server in servers.values())
    replies, completions, kills, due = {}, defaultdict(set), Counter(), asyncio.Queue()

    async def submit_all(client, numbers):
        for number in numbers:
            replies[number] = await client.audit(request(number))
            if len(replies) % RUNS_FOR_EACH_KILL == 0 and len(replies) < RUNS:
                due.put_nowait(len(replies) // RUNS_FOR_EACH_KILL)

    async def kill_when_due(store, services):
        while turn := await due.get():
            victims = {"agent": choice(services)}
            if turn % 3 == 1:
                victims["stream leader"] = servers[await healthy_leader(store, INTAKE if turn % 9 == 4 else LOG)]
            for role, victim in victims.items():
                victim.kill()
                kills[role] += 1
            await asyncio.sleep(1)
            for victim in victims.values():
                victim.start()

    async def note(message):
        completions[message.subject].add(message.headers["Nats-Sequence"])

    with ExitStack() as stack:
        for server in servers.values():
            stack.enter_context(server)
        wait_for(lambda: tieout("provision", "--nats", url, env=os.environ | SETTINGS).returncode == 0, SLOW)
        services = [
            stack.enter_context(
                Process(*TIEOUT, "serve", *names, "--nats", url, env=SETTINGS, stderr=subprocess.DEVNULL)
            )
            for names in 2 * [["aggregator"], WORKERS]
        ]
        async with (
            await nats.connect(url.split(","), max_reconnect_attempts=-1) as observer,
            AsyncClient(url) as client,
        ):
            store, numbers = Store(observer, SLOW), iter(range(RUNS))
            await observer.subscribe(live(Address().completion), cb=note)
            async with asyncio.timeout(2 * SLOW + RUNS), asyncio.TaskGroup() as tasks:
                tasks.create_task(kill_when_due(store, services))
                await asyncio.gather(*(submit_all(client, numbers) for _ in range(IN_FLIGHT)))
                due.put_nowait(None)
            await healthy_leader(store, LOG)
            stored = {number: await records.reply_at(store, Address("default", f"run{number}")) for number in replies}
            letters = await records.dead_letters(store, None, RUNS)

    embedded = {number: await AsyncClient().audit(request(number)) for number in range(RUNS)}
    faults = {
        "lost": [number for number in embedded if not stored[number]],
        "duplicated": [subject for subject, sequences in completions.items() if len(sequences) > 1],
        "different": [(n, replies[n].error) for n in embedded if not embedded[n] == replies[n] == stored[n]],
        "dead letters": letters,
    }
    print(
        f"\n{RUNS} runs; SIGKILLs: {dict(kills)};", ", ".join(f"{len(found)} {name}" for name, found in faults.items())
    )
    assert not any(faults.values()), faults
    assert kills["agent"] and kills["stream leader"]
    assert all(reply.result for reply in embedded.values())
