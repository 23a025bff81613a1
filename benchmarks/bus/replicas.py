"""Real reviews, with one replica of the agents from extractor to coach and then two. The aggregator runs apart.

One replica already keeps more than a core busy, since it parses in child processes. It is therefore measured both held
to a core, as a container's CPU limit would hold it, and free. This needs Linux.
"""

import asyncio
import sys
from functools import partial

import psutil
from driving import bus, measure, review

from support.processes import TIEOUT
from tieout import AsyncClient

RUNS = int(sys.argv[1]) if sys.argv[1:] else 300
IN_FLIGHT, WARM_UP = 16, 32
AGENTS = ["extractor", "formula_auditor", "validator", "checklist", "unit_economics", "runway", "coach"]


async def throughput(replicas, pinned):
    commands = [[*TIEOUT, "serve", *names, "--nats"] for names in [["aggregator"], *[AGENTS] * replicas]]
    with bus(*commands) as (url, [_, *workers]):
        for worker, core in zip(workers, psutil.Process().cpu_affinity() if pinned else (), strict=False):
            psutil.Process(worker.pid).cpu_affinity([core])
        async with AsyncClient(url) as client:
            await measure(partial(review, client), range(-WARM_UP, 0), IN_FLIGHT)
            rate, cpu = await measure(partial(review, client), range(RUNS), IN_FLIGHT)
    print(f"Replicas: {replicas} {rate:6.1f} reviews/s {cpu:6.0f} CPU ms/review")
    return rate


if __name__ == "__main__":
    for name, pinned in {"one core for each replica": True, "replicas free to use every core": False}.items():
        one, two = (asyncio.run(throughput(replicas, pinned)) for replicas in (1, 2))
        print(f"Two over one, {name}: {two / one:.2f}x")
