"""rlgrade away from its checkout. Third-party packages are shared with the tests' environment."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv

import pytest

from support import RLGRADE, ROOT, SUMS, solution

pytestmark = pytest.mark.slow

PIP = [sys.executable, "-m", "pip", "--quiet"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree's sources, committed."""
    folder = tmp_path_factory.mktemp("repository")
    for name in ("assignments", "autograder", "reference", "solutions"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    author = ["-c", "user.name=Test Author", "-c", "user.email=test@example.edu"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "-m", "Sources"]):
        run("git", *arguments, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def from_checkout(tmp_path_factory):
    out = tmp_path_factory.mktemp("from-checkout")
    run(*RLGRADE, "build", SUMS, "--out", out)
    return out


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_it_grades_and_builds(origin, repository, from_checkout, tmp_path):
    requirement = f"git+{repository.as_uri()}"
    if origin == "wheel":
        run(*PIP, "wheel", "--no-deps", "--wheel-dir", tmp_path, repository)
        (requirement,) = tmp_path.glob("*.whl")
    home = tmp_path / "environment"
    venv.create(home, symlinks=True)
    python, command = home / "bin" / "python", home / "bin" / "rlgrade"
    run(*PIP, "--python", python, "install", "--no-deps", "--no-compile", requirement)
    # The .pth files of a folder that is added like this, such as the checkout's, are not read.
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "shared.pth").write_text(sysconfig.get_path("purelib"))
    away = {"cwd": tmp_path, "env": {"PATH": os.defpath, "RLGRADE_CACHE_HOME": str(tmp_path)}}
    assert str(ROOT / "autograder") not in run(python, "-c", "import sys; print(sys.path)", **away)

    (tmp_path / "work.py").write_text(solution("planning"), "utf-8")
    run(command, "grade", "planning", "work.py", "--results", "out/results.json", **away)
    assert json.loads((tmp_path / "out" / "results.json").read_text())["score"] == 100
    # Every Gradescope zip holds the whole course, so the quickest assignment shows all of it.
    run(command, "build", SUMS, "--out", "dist", **away)
    built = {path.name: path.read_bytes() for path in from_checkout.iterdir()}
    assert len(built) == 4
    assert [name for name in built if (tmp_path / "dist" / name).read_bytes() != built[name]] == []
