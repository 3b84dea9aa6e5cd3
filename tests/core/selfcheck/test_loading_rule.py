"""Plain `pytest` in a hand-out loads work by the grader's rule."""

import os
import subprocess
import sys
import zipfile

import pytest

from support import plus
from uploads import CELLS, OTHER_WORK, SOLUTION, notebook, write

pytestmark = pytest.mark.slow

# Run at the start of pytest and of its worker alike.
LIKE_WINDOWS = """
import os, select, signal, subprocess, sys
with open(os.environ["STARTS"], "a") as starts:
    starts.write("started\\n")
for module in ("fcntl", "resource", "pwd", "grp", "termios", "pty"):
    sys.modules[module] = None
for name in ("fork", "getuid", "geteuid", "killpg", "setsid", "uname", "sysconf", "O_NONBLOCK"):
    delattr(os, name)
for name in ("SIGALRM", "SIGXCPU", "SIGUSR1", "SIGSTOP", "SIGHUP", "alarm", "setitimer"):
    delattr(signal, name)
del select.poll
"""


@pytest.fixture
def self_check(built, tmp_path):
    def run(files, **variables):
        with zipfile.ZipFile(built("planning") / "planning-handout.zip") as handout:
            handout.extractall(tmp_path / "mes données")
        (folder,) = (each.parent for each in tmp_path.rglob("planning.ipynb"))
        write(folder, files)
        done = subprocess.run(
            [sys.executable, "-m", "pytest"],
            cwd=folder,
            env={**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", **variables},
            capture_output=True,
            timeout=300,
        )
        return done.returncode, (done.stdout + done.stderr).decode(errors="replace")

    return run


def test_work_only_in_the_notebook_with_warnings(self_check):
    extra = ["import pandas as pd\ninput()", "import multiprocessing\nnp.pool = multiprocessing"]
    status, output = self_check({"planning.ipynb": notebook(*CELLS, *extra)})
    assert status == 0, output
    assert "Checked planning.ipynb" in output
    assert "the grader does not have pandas" in output
    assert "multiprocessing will fail on the grader" in output


def test_installed_package_that_the_grader_lacks_fails_here_too(self_check):
    source = plus(SOLUTION, "import pytest\ndef value_iteration(*a):\n    return pytest.approx(1)")
    status, output = self_check({"planning.py": source})
    assert status == 1
    assert "pytest is not installed on the grader" in output


def test_different_work_in_both_files(self_check):
    status, output = self_check({"planning.py": OTHER_WORK, "planning.ipynb": notebook(*CELLS)})
    assert status == 0, output
    assert "took the one in planning.ipynb, not in planning.py" in output


def test_running_a_whole_file_overwrites_none_of_its_authors_files(self_check, tmp_path):
    kept = tmp_path / "results.txt"
    kept.write_text("hours of work")
    saves = f"open({str(kept)!r}, 'w').close()\nimport os\nos.remove({str(kept)!r})"
    status, _ = self_check({"planning.py": plus(OTHER_WORK, saves)})
    assert (status, kept.read_text()) == (1, "hours of work")


def test_endless_loop_and_exit_without_what_windows_lacks(self_check, tmp_path):
    broken = """
        def evaluate_policy(*arguments):
            while True:
                pass
        def value_iteration(*arguments):
            __import__("os")._exit(3)
        def policy_iteration(*arguments):
            print("γ → ∞", len(arguments))
        """
    write(tmp_path / "site", {"sitecustomize.py": LIKE_WINDOWS})
    status, output = self_check(
        {"planning.py": plus(SOLUTION, broken)},
        PYTHONPATH=str(tmp_path / "site"),
        STARTS=str(tmp_path / "starts"),
        PYTHONIOENCODING="cp1252",
        PYTHONUTF8="0",
        PYTHONCOERCECLOCALE="0",
        LC_ALL="C",
        NUMPY_MADVISE_HUGEPAGE="0",  # or numpy asks os.uname, seeing Linux
    )
    assert len((tmp_path / "starts").read_text().split()) > 1
    assert status == 1, output
    assert "Error" not in output
    for expected in ("time limit", "exited Python (code 3)", "returned None", "2 passed"):
        assert expected in output
