import math
import os
import subprocess
import sys
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from tieout_shared import isolated_child, isolation
from tieout_shared.isolation import Crashed, isolated


@pytest.fixture(autouse=True)
def fresh_children():
    """A child left by an earlier test may be one call from retiring."""
    isolation.stop_idle_children()
    yield
    isolation.stop_idle_children()


def test_results_and_exceptions_come_back_whatever_is_printed():
    assert isolated(os.write, 1, b"noise") == 5
    with pytest.raises(ValueError, match=r"domain|nonnegative"):
        isolated(math.sqrt, -1)


def test_a_child_is_reused_until_it_aborts():
    first = isolated(os.getpid)
    assert isolated(os.getpid) == first != os.getpid()

    with pytest.raises(Crashed):
        isolated(os.abort)

    assert isolated(os.getpid) != first


def test_a_child_retires_after_its_share_of_calls():
    *first, second = (isolated(os.getpid) for _ in range(isolation.RETIRING_CALLS + 1))

    assert {*first} == {first[0]} != {second}
    assert not psutil.pid_exists(first[0])


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the limit.")
def test_memory_is_limited():
    with pytest.raises(Crashed):
        isolated(bytearray, isolated_child.MAX_MEMORY_BYTES)


def test_an_answer_cannot_flood_the_parent():
    with pytest.raises(Crashed):
        isolated(bytes, isolated_child.MAX_ANSWER_BYTES)


def test_a_call_that_hangs_is_ended():
    shortened = "from tieout_shared import isolated_child as i; i.MAX_SECONDS = 0.1"
    isolated(exec, shortened)

    with pytest.raises(Crashed):
        isolated(exec, "while True: pass")


def test_threads_get_their_own_answers():
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lambda n: isolated(abs, -n), range(200))) == list(range(200))


def test_a_script_needs_no_main_guard_and_leaves_no_child(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("import os\nfrom tieout_shared.isolation import isolated\nprint(isolated(os.getpid))")

    [child] = subprocess.run([sys.executable, script], capture_output=True, check=True).stdout.split()

    assert not psutil.pid_exists(int(child))


def test_chores_fill_a_wait_and_one_that_fails_spoils_no_answer(monkeypatch):
    done = []
    monkeypatch.setattr(isolation, "chores", deque([lambda: done.append(1), lambda: 1 / 0]))

    assert isolated(time.sleep, 0.5) is None
    assert done == [1]
    assert not isolation.chores


def test_a_child_that_dies_preparing_is_replaced():
    isolation.start_ahead()
    [doomed] = isolation.idle
    isolation.prepare_if_unused((os.abort,), (os.getpid,))

    assert isolated(os.getpid) != doomed.process.pid
