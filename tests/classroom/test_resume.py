"""Interruptions."""

import os
import re
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest

from support import RLGRADE, SUMS


def children(pid):
    with suppress(OSError):
        return [int(each) for each in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
    return []


def descendants(pid):
    return [each for child in children(pid) for each in [child, *descendants(child)]]


def is_running(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


def wait_for(condition):
    for _ in range(6000):
        if found := condition():
            return found
        time.sleep(0.01)
    pytest.fail("It never happened.")


def start(*arguments):
    command = [*RLGRADE, *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def contents(folder):
    return {p.relative_to(folder): p.is_file() and p.read_bytes() for p in folder.rglob("*")}


@pytest.mark.slow
def test_a_killed_run_leaves_no_process_and_resumes_to_the_same_files(
    in_process, graded_class, tmp_path
):
    out = tmp_path / "out"
    run = start(*graded_class.arguments, "--out", out, "--jobs", 1)
    wait_for(lambda: len(list(out.glob("results/submission_*"))) >= 2)
    started = descendants(run.pid)
    run.kill()
    run.wait()
    wait_for(lambda: not any(map(is_running, started)))
    assert len(started) >= 2 and not (out / "grades.csv").exists()
    assert "has not finished" in in_process("replay", out, "zoe").stderr

    done = in_process(*graded_class.arguments, "--out", out)
    assert re.search(r" [2-6] unchanged", done.stdout)
    assert contents(out) == contents(graded_class.out)


@pytest.mark.slow
def test_an_unconfined_endless_loop_ends_with_a_killed_run(kit, tmp_path, monkeypatch):
    loops = "def evaluate_policy(*_):\n    open('looping', 'w').close()\n    while True: pass"
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    export = kit.write(tmp_path / "export", {"ann.py": loops})
    run = start("class", "planning", export, "--out", tmp_path / "out", "--unconfined")
    wait_for(lambda: any(tmp_path.glob("*/looping")))
    started = descendants(run.pid)
    run.kill()
    run.wait()
    assert len(started) >= 2
    wait_for(lambda: not any(map(is_running, started)))


@pytest.mark.slow
def test_a_process_that_dies_costs_one_submission_until_the_next_run(
    in_process, kit, sums, tmp_path
):
    hanging = "def negated(rewards):\n    while True: pass"
    export = kit.write(tmp_path / "export", {"ann.py": hanging, "bob.py": sums.right})
    arguments = ("class", SUMS, export, "--out", tmp_path / "out", "--jobs", 1)
    run = start(*arguments)
    wait_for((tmp_path / "out/class.json").exists)  # the trial of confinement is over
    (grading,) = wait_for(lambda: [child for child in children(run.pid) if children(child)])
    os.kill(grading, signal.SIGKILL)
    assert run.wait() == 1
    ann, bob = kit.grades(tmp_path / "out").values()
    assert (ann["status"], ann["score"], bob["score"]) == ("fault", "", "100")
    assert "stamp" not in kit.result(tmp_path / "out", "ann.py")["extra_data"]

    kit.write(export, {"ann.py": sums.right, "bob.py": sums.half})
    (tmp_path / "course.toml").write_text("time_limit = 0.2")  # the earlier work still hangs
    assert in_process(*arguments, "--settings", tmp_path / "course.toml").returncode == 0
    ann, bob = kit.grades(tmp_path / "out").values()
    assert ann["score"] == "100" and float(bob["score"]) < 100
