"""The resident memory of one service that hosts every agent, as real reviews go through it."""

import asyncio
import sys
from functools import partial

import psutil
from driving import bus, measure, review

from support.processes import TIEOUT
from tieout import AsyncClient

RUNS = int(sys.argv[1]) if sys.argv[1:] else 5000
IN_FLIGHT, STEP = 4, RUNS // 10


async def main():
    with bus([*TIEOUT, "serve", "all", "--nats"]) as (url, [service]):
        async with AsyncClient(url) as client:
            for done in range(0, RUNS, STEP):
                await measure(partial(review, client), range(done, done + STEP), IN_FLIGHT)
                parent = psutil.Process(service.pid)
                own, *children = (one.memory_info().rss / 2**20 for one in [parent, *parent.children()])
                print(f"After {done + STEP:5} runs: {own:4.0f} MB, and {sum(children):4.0f} MB in its parsers")


if __name__ == "__main__":
    asyncio.run(main())
