"""A plain install, outside the checkout, reviews the example."""

import os
import subprocess

import pytest

from support.files import EXAMPLE, ROOT

UV = os.environ.get("UV", "uv")


def wheel(folder):
    subprocess.run([UV, "build", "--quiet", "--wheel", "--out-dir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(_):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_reviews_the_example(source, tmp_path):
    subprocess.run([UV, "venv", "--quiet", tmp_path / "env"], check=True)
    subprocess.run([UV, "pip", "install", "--quiet", "--python", "env", source(tmp_path)], check=True, cwd=tmp_path)

    done = subprocess.run(
        [tmp_path / "env/bin/tieout", "review", EXAMPLE], cwd=tmp_path, capture_output=True, text=True
    )

    assert (done.returncode, done.stderr) == (1, "")
    assert "## Runway" in (tmp_path / "tieout-out/model/report.md").read_text()
