"""Services as an orchestrator sees them: signals, probes and logs."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

from support.bus import SLOW, Process, eventually, free_port, serving, status, store_at
from support.files import ROOT
from support.processes import tieout
from support.toy import ask, echo, only, toy

TOY_SERVICE = Path(__file__).with_name("toy_service.py")


def worker(url, env=None, **options):
    settings = {"PYTHONPATH": ROOT / "tests", "TIEOUT_ACK_WAIT": 3, "TIEOUT_BACKOFF": 0.01} | (env or {})
    return Process(sys.executable, TOY_SERVICE, url, "worker", env=settings, **options)


def aggregator(url):
    return serving(url, only("aggregator", toy(echo)))


async def until(condition):
    return await eventually(lambda: asyncio.to_thread(condition))


async def test_sigterm_finishes_the_work_in_hand(nats_url, tmp_path):
    port = free_port()
    async with aggregator(nats_url):
        with worker(nats_url, {"TIEOUT_HEALTH_PORT": port, "TIEOUT_DRAIN": SLOW}) as service:
            waiting = asyncio.create_task(ask(nats_url, hold=str(tmp_path)))
            await until(lambda: (tmp_path / "started").exists() and status(port, "/readyz") == 200)
            service.process.terminate()
            await until(lambda: status(port, "/readyz") == 503)
            (tmp_path / "released").touch()

            assert (await waiting).outcome == "passed"
            assert await asyncio.to_thread(service.process.wait, SLOW) == 0


async def test_sigterm_hands_back_work_that_outlasts_the_drain(nats_url, tmp_path):
    async with aggregator(nats_url):
        with worker(nats_url, {"TIEOUT_DRAIN": 0.5, "TIEOUT_ACK_WAIT": 2 * SLOW}) as service:
            waiting = asyncio.create_task(ask(nats_url, hold=str(tmp_path)))
            await until((tmp_path / "started").exists)
            service.process.terminate()
            assert await asyncio.to_thread(service.process.wait, SLOW) == 0
        async with serving(nats_url, only("worker", toy(echo))):
            assert (await waiting).outcome == "passed"


async def test_an_event_that_kills_its_process_takes_no_other_run_with_it(nats_url):
    async with aggregator(nats_url):
        waiting = asyncio.gather(ask(nats_url, die=True), *(ask(nats_url) for _ in range(3)))
        with worker(nats_url) as service:
            while (await asyncio.wait([waiting], timeout=0.1))[1]:
                if service.process.poll() is not None:
                    service.start()
    deadly, *others = waiting.result()

    assert (deadly.outcome, deadly.error) == ("incomplete", "worker stopped 3 times while working on this run.")
    assert {reply.outcome for reply in others} == {"passed"}


async def test_readiness_notices_a_missing_consumer_or_stream(nats_url):
    port = free_port()
    async with store_at(nats_url) as store:
        for delete in (
            lambda: store.jetstream.delete_consumer("TIEOUT_LOG", "worker-job"),
            lambda: store.jetstream.delete_stream("TIEOUT_INTAKE"),
        ):
            with worker(nats_url, {"TIEOUT_HEALTH_PORT": port}):
                await until(lambda: status(port, "/readyz") == 200)
                await delete()
                await until(lambda: status(port, "/readyz") == 503)
                assert status(port, "/healthz") == 200


async def test_liveness_fails_while_a_handler_is_stuck(nats_url, tmp_path):
    port = free_port()
    async with aggregator(nats_url):
        with worker(nats_url, {"TIEOUT_HEALTH_PORT": port, "TIEOUT_DEADLINE": 1}):
            assert (await ask(nats_url, hold=str(tmp_path))).outcome == "incomplete"
            await until(lambda: status(port, "/healthz") == 503)
            (tmp_path / "released").touch()
            await until(lambda: status(port, "/healthz") == 200)


async def test_logs_are_json_that_names_the_run_and_quotes_no_input(nats_url):
    async with aggregator(nats_url):
        with worker(nats_url, stderr=subprocess.PIPE, text=True) as service:
            await ask(nats_url, "noisy", quote="revenue 4,200,000")
    log = service.process.stderr.read()

    [error] = [line for line in map(json.loads, log.splitlines()) if line["level"] == "ERROR"]
    assert (error["run_id"], error["message"]) == ("noisy", "Dead letter: worker crashed with ValueError.")
    assert "in obey" in error["exc_info"]
    assert "4,200,000" not in log


def test_a_bad_setting_is_named(monkeypatch):
    monkeypatch.setenv("TIEOUT_CONCURRENCY", "many")

    done = tieout("serve", "coach")

    assert done.returncode == 2
    assert "TIEOUT_CONCURRENCY" in done.stderr
