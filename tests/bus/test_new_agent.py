import json
import os
import re
import shutil

from support.files import EXAMPLE, ROOT
from support.processes import tieout


def test_the_documented_agent_works_with_no_registration(tmp_path):
    page = (ROOT / "docs/adding-an-agent.md").read_text()
    for package in ("contracts/tieout_contracts", "services/tieout_agents"):
        shutil.copytree(ROOT / package, tmp_path / package)
    (tmp_path / "services/tieout_agents/counter").mkdir()
    (tmp_path / "services/tieout_agents/counter/__init__.py").touch()
    for path, code in re.findall(r"^`([\w/]+\.py)`.*?```py\n(.*?)```", page, re.DOTALL | re.MULTILINE):
        (tmp_path / path).write_text(code)
    env = os.environ | {"PYTHONPATH": os.pathsep.join(str(tmp_path / name) for name in ("contracts", "services"))}

    done = tieout("batch", "-", input=json.dumps({"kind": "count", "model": str(EXAMPLE)}), env=env)

    assert json.loads(done.stdout)["result"]["sheets"] > 0
