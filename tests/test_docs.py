"""The manual's examples run, from the repository's root, and its links lead somewhere."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.files import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(console|python)\n(.*?)^```", re.DOTALL | re.MULTILINE)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)", re.MULTILINE)


def examples_in(page):
    for language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if language == "python":
            yield [sys.executable, "-c", text]
        else:
            yield from (["bash", "-c", command] for command in COMMAND.findall(text))


@pytest.mark.parametrize("page", [page for page in PAGES if any(examples_in(page))], ids=lambda page: page.name)
def test_examples_run(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for command in examples_in(page):
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=120)

        assert done.returncode in (0, 1) and "Traceback" not in done.stderr, (command, done.stderr)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))

    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_help_imports_no_agent():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "tieout", "--help"], capture_output=True, text=True
    )

    assert "review" in done.stdout
    assert "tieout_agents" not in done.stderr
