"""Real servers and real `tieout` processes."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

TIEOUT = [sys.executable, "-m", "tieout"]
NATS_SERVER = shutil.which("nats-server", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")


def tieout(*arguments, **options):
    return subprocess.run([*TIEOUT, *map(str, arguments)], capture_output=True, text=True, timeout=120, **options)


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return value


@contextmanager
def running(*command, **options):
    with subprocess.Popen(list(map(str, command)), **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def local_nats(folder):
    assert NATS_SERVER, "nats-server is missing: `make test` installs it"
    options = ["-js", "-a", "127.0.0.1", "-p", "-1", "-sd", folder, "--ports_file_dir", folder]
    with running(NATS_SERVER, *options, stderr=subprocess.DEVNULL):
        ports = wait_for(lambda: "".join(path.read_text() for path in folder.glob("*.ports")))
        yield json.loads(ports)["nats"][0]
