"""Times each kind of audit through each interface, on a usual input and on one ten times as large.

The CLI starts cold; the other three are warm. Memory is the peak of the CLI's process and its children together.
"""

import itertools
import json
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
from inputs import BUILDERS, request

from support.bus import gateway
from support.processes import TIEOUT, local_nats, running
from tieout import Client

SEEDS = itertools.count()
ROUNDS = {1: 3, 10: 1}


def through_cli(asked, peaks):
    with tempfile.TemporaryFile() as reply:
        process = psutil.Popen([*TIEOUT, "batch", "-"], stdin=subprocess.PIPE, stdout=reply)
        with process.stdin:
            process.stdin.write(json.dumps(asked, default=str).encode())
        while process.poll() is None:
            with suppress(psutil.Error):
                peaks.append(sum(part.memory_info().rss for part in (process, *process.children())))
            time.sleep(0.02)
        reply.seek(0)
        return json.load(reply)["outcome"]


def through_http(http, asked):
    values = {name: value if isinstance(value, list) else [value] for name, value in asked.items()}
    files = [(name, (p.name, p.read_bytes())) for name, items in values.items() for p in items if isinstance(p, Path)]
    rest = {name: value for name, value in asked.items() if name not in dict(files)}
    return http.post("/runs?wait=300", files=[("request", (None, json.dumps(rest))), *files]).json()["outcome"]


def seconds(ask, kind, size, folder):
    asked = request(kind, size, next(SEEDS), folder)
    start = time.perf_counter()
    outcome = ask(asked)
    assert outcome in ("passed", "failed"), (kind, outcome)
    return time.perf_counter() - start


def row(kind, url, http, folder):
    peaks = {size: [0] for size in ROUNDS}
    interfaces = [
        lambda asked: through_cli(asked, peaks[size]),
        lambda asked: Client().audit(asked).outcome,
        lambda asked: Client(url).audit(asked).outcome,
        lambda asked: through_http(http, asked),
    ]
    cells = []
    for ask in interfaces:
        size = 1
        seconds(ask, kind, size, folder)
        times = []
        for size, rounds in ROUNDS.items():
            times.append(statistics.median([seconds(ask, kind, size, folder) for _ in range(rounds)]))
        cells.append(" / ".join(f"{value:.2f}" for value in times))
    return [f"`{kind}`", *cells, " / ".join(f"{max(peak) / 2**20:.0f}" for peak in peaks.values())]


if __name__ == "__main__":
    print("Seconds and megabytes, usual / ten times as large.\n")
    print("| Kind | CLI | Python | NATS | HTTP | Peak memory |\n|---|---|---|---|---|---|")
    with (
        tempfile.TemporaryDirectory() as scratch,
        local_nats(Path(scratch)) as url,
        running(*TIEOUT, "serve", "all", "--nats", url, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL),
        gateway(url, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as http,
    ):
        for kind in sys.argv[1:] or BUILDERS:
            print(f"| {' | '.join(row(kind, url, http, Path(scratch)))} |", flush=True)
