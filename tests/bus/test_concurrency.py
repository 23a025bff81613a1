"""A service works on many runs in one process, and they must not disturb each other."""

import asyncio
import sys

import pytest

from support.bus import distinct_copy
from support.files import review_request
from tieout import AsyncClient


@pytest.fixture
def restless_threads():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(usual)


async def test_reviews_side_by_side_give_what_each_gives_alone(restless_threads):
    requests = [review_request(run_id=f"run{number}", model=distinct_copy(number)) for number in range(8)]

    together = await asyncio.gather(*map(AsyncClient().audit, requests))

    assert {reply.outcome for reply in together} == {"failed"}
    assert together == [await AsyncClient().audit(request) for request in requests]
