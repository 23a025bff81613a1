"""A service whose worker does what a request tells it: python toy_service.py NATS_URL AGENT..."""

import os
import signal
import sys
import time
from pathlib import Path

from support.toy import toy
from tieout.hosts.bus.service import run_service
from tieout.hosts.bus.settings import Settings


def obey(request, _):
    if request.get("die"):
        os.kill(os.getpid(), signal.SIGKILL)
    if "quote" in request:
        raise ValueError(request["quote"])
    if folder := request.get("hold"):
        Path(folder, "started").touch()
        while not Path(folder, "released").exists():
            time.sleep(0.05)
    return request


if __name__ == "__main__":
    run_service({name: toy(obey)[name] for name in sys.argv[2:]}, Settings.read(nats_url=sys.argv[1]))
