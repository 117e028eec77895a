"""Homegame installed outside the checkout, with no extras. These ask the package index."""

import re
import subprocess
import sys

import httpx
import pytest

from tests.servers import ROOT, Homegame, wait_until

pytestmark = pytest.mark.install


def uv(*arguments):
    subprocess.run(["uv", "--quiet", *arguments], cwd=ROOT, check=True)


def wheel(folder):
    uv("build", "--wheel", "--out-dir", folder)
    return next(folder.glob("*.whl"))


def git_url(folder):
    commit = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=ROOT, text=True)
    return f"git+{ROOT.as_uri()}@{commit.strip()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_serves_the_demo_with_its_styles(source, tmp_path):
    venv, versions = tmp_path / "venv", tmp_path / "versions.txt"
    uv("export", "--frozen", "--no-emit-project", "--no-hashes", "--output-file", versions)
    uv("venv", "--python", sys.executable, venv)
    uv("pip", "install", "--python", venv, "--constraints", versions, source(tmp_path))

    server = Homegame("--demo", HOMEGAME_DATA_DIR=str(tmp_path / "data"), HOMEGAME_URL="")
    server.command[:2], server.folder = [venv / "bin" / "homegame"], tmp_path
    with server, httpx.Client(base_url=server.direct, trust_env=False) as browser:
        live = wait_until(lambda: re.search(r"http://\S+/live/\S+", server.output))[0]
        for page in (live, f"{live}tv/", "/accounts/login/", "/tools/planner/"):
            text = browser.get(page).raise_for_status().text
            files = re.findall(r'(?:href|src)="(/static/[^"]+)"', text)
            kinds = {browser.get(file).raise_for_status().headers["Content-Type"] for file in files}
            assert any(kind.startswith("text/css") for kind in kinds)
        assert "Traceback" not in server.output
