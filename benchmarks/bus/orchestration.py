"""The cost of orchestration alone: the review's graph with no-op agents and 1 KB events.

Figures are medians of three rounds. Tieout runs one service with default settings, one NATS server and this
submitter. LangGraph runs the same graph with SQLite checkpoints and fsync off, as NATS does not fsync each write;
it is tried both ways that it can be driven.
"""

import sqlite3
import statistics
import sys
import tempfile
import uuid
from datetime import date
from itertools import pairwise
from pathlib import Path
from typing import TypedDict

import aiosqlite
import uvloop
from driving import bus, measure
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from langgraph.graph import END, START, StateGraph

from tieout.hosts.bus.remote import BusHost
from tieout_contracts.events import Event

RUNS = int(sys.argv[1]) if sys.argv[1:] else 1500
ROUNDS, IN_FLIGHT, WARM_UP = 3, 32, 100
TEXT = "x" * 1024
BEFORE = ["extractor", "formula_auditor", "validator"]
ANALYSTS = ["checklist", "unit_economics", "runway"]
AFTER = ["compose", "coach", "finish"]


async def warm(run, in_flight):
    await measure(run, range(WARM_UP), in_flight)
    return await measure(run, range(RUNS), in_flight)


async def on_tieout(_):
    with bus([sys.executable, Path(__file__).with_name("noop_agents.py")]) as (url, _):
        host = BusHost(url)

        async def run(_):
            reply = await host.run(Event.opening(uuid.uuid4().hex, {"text": TEXT}, date.today()), {})
            assert reply.result == {"text": TEXT}

        figures = await warm(run, IN_FLIGHT)
        await host.close()
    return figures


def graph(checkpointer, node):
    names = BEFORE + ANALYSTS + AFTER
    builder = StateGraph(TypedDict("State", {f"from_{name}": str for name in ["caller", *names]}))
    for name in names:
        builder.add_node(name, node(f"from_{name}"))
    fan_out = [(BEFORE[-1], name) for name in ANALYSTS]
    for source, target in [*pairwise([START, *BEFORE]), *fan_out, (ANALYSTS, AFTER[0]), *pairwise([*AFTER, END])]:
        builder.add_edge(source, target)
    return builder.compile(checkpointer=checkpointer)


def arguments():
    return {"from_caller": TEXT}, {"configurable": {"thread_id": uuid.uuid4().hex}}


async def on_langgraph_async(database):
    def node(key):
        async def answer(state):
            return {key: state["from_caller"]}

        return answer

    async with aiosqlite.connect(database) as connection:
        await connection.execute("PRAGMA synchronous=OFF")
        compiled = graph(AsyncSqliteSaver(connection), node)

        async def run(_):
            assert (await compiled.ainvoke(*arguments()))["from_finish"] == TEXT

        return await warm(run, IN_FLIGHT)


async def on_langgraph_blocking(database):
    connection = sqlite3.connect(database, check_same_thread=False)
    connection.execute("PRAGMA synchronous=OFF")
    compiled = graph(SqliteSaver(connection), lambda key: lambda state: {key: state["from_caller"]})

    async def run(_):
        assert compiled.invoke(*arguments())["from_finish"] == TEXT

    return await warm(run, 1)


def main():
    runtimes = {
        "Tieout": on_tieout,
        "LangGraph, async": on_langgraph_async,
        "LangGraph, blocking": on_langgraph_blocking,
    }
    rounds = {name: [] for name in runtimes}
    for _ in range(ROUNDS):
        for name, runtime in runtimes.items():
            with tempfile.TemporaryDirectory() as folder:
                rounds[name].append(uvloop.run(runtime(Path(folder, "checkpoints.db"))))
    rates = {}
    for name, figures in rounds.items():
        rates[name], cpu = map(statistics.median, zip(*figures, strict=True))
        print(f"{name:20} {rates[name]:6.0f} runs/s {cpu:6.1f} CPU ms/run")
    print(f"Tieout over LangGraph's best: {rates.pop('Tieout') / max(rates.values()):.2f}x")


if __name__ == "__main__":
    main()
