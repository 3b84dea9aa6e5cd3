"""Plain `pytest`, wherever it is started and whatever its output can take."""

import os
import subprocess
import sys
import time

import psutil
import pytest

from support import plus
from uploads import OTHER_WORK, SOLUTION, write

pytestmark = pytest.mark.slow


def test_from_the_folder_above_several_handouts(unpack, run_pytest):
    folder = unpack()
    unpack("worksheet")
    write(folder, {"planning.py": OTHER_WORK})
    output = run_pytest(folder.parent)
    assert output.count("Checked planning.py") == output.count("Checked worksheet.py") == 1
    assert "[gamma-ignored]" in output and "todo student_id" in output
    assert "ERROR" not in output and "FAILED" not in output and "todo q1_returns" in output
    assert "Checked planning.py" in run_pytest(folder.parent, "planning")


def test_cp1252_output_keeps_its_lines(unpack, run_pytest):
    folder = unpack()
    source = plus(SOLUTION, "def action_values(*arguments):\n    print(*'é−γ')")
    write(folder, {"planning.py": source})
    output = run_pytest(folder, "-k", "action_values", encoding="cp1252")
    assert "It printed:\n         é - \\u03b3\n" in output


def test_one_exercise_alone_names_its_wrong_helper(unpack, run_pytest):
    folder = unpack()
    write(folder, {"planning.py": OTHER_WORK})
    assert "it calls action_values, so put" in run_pytest(folder, "-k", "value_iteration")


def test_own_module_with_the_name_of_the_core(unpack, run_pytest):
    folder = unpack()
    write(folder, {"planning.py": "from rlgrade_core import *", "rlgrade_core.py": SOLUTION})
    assert "5 passed" in run_pytest(folder)


def test_a_looping_worker_ends_when_pytest_is_killed(unpack, tmp_path):
    folder, variables = unpack(), {**os.environ, "TMPDIR": str(tmp_path)}
    endless = "def action_values(*_):\n    open('looping', 'w').close()\n    while True: pass"
    write(folder, {"planning.py": endless})
    with subprocess.Popen([sys.executable, "-m", "pytest"], cwd=folder, env=variables) as parent:
        while not any(tmp_path.glob("*/looping")) and parent.poll() is None:
            time.sleep(0.05)
        (worker,) = psutil.Process(parent.pid).children()
        parent.kill()
    _, alive = psutil.wait_procs([worker], timeout=3)
    looping = [each for each in alive if each.status() != psutil.STATUS_ZOMBIE]
    for each in looping:
        each.kill()
    assert not looping
