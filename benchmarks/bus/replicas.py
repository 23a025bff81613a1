"""Real reviews, with one replica of the agents from extractor to coach and then two. The aggregator runs apart."""

import asyncio
import sys
from functools import partial

from driving import bus, measure, review

from support.processes import TIEOUT
from tieout import AsyncClient

RUNS = int(sys.argv[1]) if sys.argv[1:] else 300
IN_FLIGHT, WARM_UP = 16, 32
AGENTS = ["extractor", "formula_auditor", "validator", "checklist", "unit_economics", "runway", "coach"]


async def throughput(replicas):
    commands = [[*TIEOUT, "serve", *names, "--nats"] for names in [["aggregator"], *[AGENTS] * replicas]]
    with bus(*commands) as (url, _):
        async with AsyncClient(url) as client:
            await measure(partial(review, client), range(-WARM_UP, 0), IN_FLIGHT)
            rate, cpu = await measure(partial(review, client), range(RUNS), IN_FLIGHT)
    print(f"Replicas: {replicas} {rate:6.1f} reviews/s {cpu:6.0f} CPU ms/review")
    return rate


if __name__ == "__main__":
    one, two = (asyncio.run(throughput(replicas)) for replicas in (1, 2))
    print(f"Two over one: {two / one:.2f}x")
