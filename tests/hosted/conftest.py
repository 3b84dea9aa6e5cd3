import errno
import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from rlgrade.judge.results import Results
from rlgrade.sandbox import seccomp
from support import SUMS, Grade, grade_path, rlgrade

HERE = Path(__file__).parent
COURSE = ["--settings", HERE / "course.toml", "--seed", "7"]


def without_landlock():
    seccomp.forbid_new_privileges()
    missing = dict.fromkeys((444, 445, 446), seccomp.fail_with(errno.ENOSYS))
    assert seccomp.install(missing, seccomp.ALLOW)


class Autograder:
    """A zip, unpacked as Gradescope does it."""

    def __init__(self, archive, root):
        self.root = root
        with zipfile.ZipFile(archive) as files:
            files.extractall(root / "source")
        shutil.copy(root / "source" / "run_autograder", root)

    def set_up(self):
        path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
        return subprocess.run(
            ["bash", self.root / "source" / "setup.sh"],
            env={**os.environ, "PATH": path},
            capture_output=True,
            text=True,
        )

    def hand_in(self, code, name="work.py", metadata="{}"):
        (self.root / "submission").mkdir(exist_ok=True)
        (self.root / "submission" / name).write_text(code, "utf-8")
        if metadata is not None:
            text = metadata if isinstance(metadata, str) else json.dumps(metadata)
            (self.root / "submission_metadata.json").write_text(text)

    def grade(self, code, landlock=True, **upload):
        self.hand_in(code, **upload)
        done = subprocess.run(
            ["bash", self.root / "run_autograder"],
            preexec_fn=None if landlock else without_landlock,
            capture_output=True,
            text=True,
            check=True,
            timeout=600,
        )
        text = (self.root / "results" / "results.json").read_text("utf-8")
        TypeAdapter(Results).validate_json(text, strict=True)
        return Grade(json.loads(text), done.stdout + done.stderr)


@pytest.fixture(scope="session")
def sums(tmp_path_factory):
    """The zips of a TA's own assignment, whose folder is then gone."""
    folder = tmp_path_factory.mktemp("own")
    shutil.copytree(SUMS, folder / "sums")
    done = rlgrade("build", folder / "sums", "--out", folder, *COURSE)
    assert done.returncode == 0, done.stderr
    shutil.rmtree(folder / "sums")
    return folder


@pytest.fixture
def grade_sums(tmp_path):
    """What `rlgrade grade` gives with the zips' settings."""

    def run(code):
        (tmp_path / "work.py").write_text(code, "utf-8")
        results = tmp_path / "by-command" / "results.json"
        return grade_path(tmp_path / "work.py", results, *COURSE, assignment=SUMS)

    return run


@pytest.fixture(scope="session")
def venv(sums, tmp_path_factory):
    """Made by the real setup.sh, so it holds the pinned packages and nothing else."""
    autograder = Autograder(sums / "sums-gradescope.zip", tmp_path_factory.mktemp("set-up"))
    done = autograder.set_up()
    assert done.returncode == 0, done.stdout + done.stderr
    return autograder.root / "venv"


@pytest.fixture
def unpacked():
    """Unlike pytest's folders, the root is open to every user, as /autograder is."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)

        def unpack(archive, venv):
            Path(folder, "venv").symlink_to(venv)
            return Autograder(archive, Path(folder))

        yield unpack


@pytest.fixture
def autograder(unpacked, sums, venv):
    return unpacked(sums / "sums-gradescope.zip", venv)
