"""Workers that are stopped, starved or orphaned, and the deadline."""

import contextlib
import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

from support import RLGRADE, plus
from uploads import SOLUTION

# It pauses in the first call of each worker.
WAITS = """
    import os, signal, time
    def evaluate_policy(*arguments):
        if not os.path.exists("begun"):
            open("begun", "w").close()
            {pause}
        return original_evaluate_policy(*arguments)
    """
# The clocks of `time` are seeded in a worker, and run fast. This one is real.
COMPUTE = "end = sum(os.times()[:2]) + {}\n            while sum(os.times()[:2]) < end: pass"


def until(condition):
    for _ in range(6000):
        if found := condition():
            return found
        time.sleep(0.01)
    raise TimeoutError


def children(pid):
    processes = filter(str.isdigit, os.listdir("/proc"))
    return [int(each) for each in processes if fields(each)[1:2] == [str(pid)]]


def fields(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return []


def is_gone(pid):
    return fields(pid)[:1] in ([], ["Z"])


class Grading:
    """The real command, caught in a student's first call."""

    def __init__(self, folder, pause, settings, prefix):
        (folder / "planning.py").write_text(plus(SOLUTION, WAITS.format(pause=pause)), "utf-8")
        (folder / "course.toml").write_text(settings)
        self.temporary = folder / "tmp"
        self.temporary.mkdir()
        self._results = folder / "results.json"
        arguments = ["planning.py", "--settings", "course.toml", "--results", self._results]
        self.judge = subprocess.Popen(
            [*prefix, *RLGRADE, "grade", "planning", *arguments],
            cwd=folder,
            env={**os.environ, "TMPDIR": str(self.temporary)},
            stdout=subprocess.DEVNULL,
        )

    def catch(self):
        until(lambda: any("begun" in files for _, _, files in os.walk(self.temporary)))
        (self.fork_server,) = children(self.judge.pid)
        (self.worker,) = children(self.fork_server)

    def results(self):
        self.judge.wait(120)
        return json.loads(self._results.read_bytes())


@pytest.fixture
def grading(tmp_path):
    with contextlib.ExitStack() as stack:

        def start(pause, settings, prefix=()):
            run = Grading(tmp_path, pause, settings, prefix)
            stack.enter_context(run.judge)
            stack.callback(run.judge.kill)
            run.catch()
            return run

        yield start


STUBBORN = "signal.signal(15, signal.SIG_IGN); signal.signal(1, signal.SIG_IGN); time.sleep(999)"


@pytest.mark.slow
def test_nothing_outlives_a_run(grading, user):
    run = grading(STUBBORN, "time_limit = 1", user)
    assert run.results()["score"] == 78
    assert is_gone(run.fork_server) and is_gone(run.worker)
    assert not list(run.temporary.iterdir())


def test_nothing_outlives_a_killed_judge(grading, user):
    run = grading(STUBBORN, "time_limit = 999", user)
    run.judge.kill()
    until(lambda: is_gone(run.fork_server) and is_gone(run.worker))
    assert not list(run.temporary.iterdir())


def test_killed_nursery_takes_its_worker_along_and_is_a_grader_fault(grading, user):
    run = grading(STUBBORN, "time_limit = 999", user)
    os.kill(run.fork_server, signal.SIGKILL)
    until(lambda: is_gone(run.worker))
    assert run.results()["extra_data"]["verdict"] == "fault"


@pytest.mark.slow
def test_stopped_worker_costs_nothing(grading):
    run = grading(COMPUTE.format(0.5), "time_limit = 1")
    os.kill(run.worker, signal.SIGSTOP)
    assert run.results()["score"] == 100


@pytest.mark.slow
def test_worker_that_keeps_stopping_itself_runs_out_of_time(grading):
    run = grading("while True: os.kill(os.getpid(), signal.SIGSTOP)", "time_limit = 1")
    assert run.results()["score"] == 78


@pytest.mark.slow
def test_waiting_for_a_cpu_is_not_charged(grading):
    run = grading(COMPUTE.format(0.3), "time_limit = 0.5")
    # In sessions of their own, so that the rivals count even where a scheduler groups by session.
    with contextlib.ExitStack() as stack:
        cpu = {min(os.sched_getaffinity(0))}
        os.sched_setaffinity(run.worker, cpu)
        for _ in range(5):
            rival = subprocess.Popen(["sh", "-c", "while :; do :; done"], start_new_session=True)
            stack.enter_context(rival)
            stack.callback(rival.kill)
            os.sched_setaffinity(rival.pid, cpu)
        until(lambda: is_gone(run.worker))
    assert run.results()["score"] == 100


@pytest.mark.slow
def test_deadline_keeps_the_points_of_the_other_functions(grade):
    hangs = "import time\nvalue_iteration = policy_iteration = lambda *_: time.sleep(999)"
    graded = grade(
        plus(SOLUTION, hangs), assignment="planning", settings="time_limit = 9999\ndeadline = 6"
    )
    assert graded.lost == {"value_iteration", "policy_iteration"}
    assert "share of the time" in graded.text("policy_iteration")


@pytest.mark.slow
def test_pause_beyond_the_time_limit_costs_nothing(grading):
    run = grading(COMPUTE.format(0.5), "time_limit = 1")
    for sent in (signal.SIGSTOP, signal.SIGCONT):
        os.kill(run.judge.pid, sent)
        os.kill(run.worker, sent)
        time.sleep(1.5 * (sent == signal.SIGSTOP))
    assert run.results()["score"] == 100


@pytest.mark.slow
def test_pause_beyond_the_deadline_is_a_grader_fault(grading):
    run = grading(COMPUTE.format(2), "deadline = 12")
    for sent in (signal.SIGSTOP, signal.SIGCONT):
        os.kill(run.judge.pid, sent)
        os.kill(run.worker, sent)
        time.sleep(4 * (sent == signal.SIGSTOP))
    assert run.results()["extra_data"]["verdict"] == "fault"
