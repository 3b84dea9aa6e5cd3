import contextlib
import fcntl
import functools
import io
import json
import os
import subprocess

import pytest

from rlgrade.cli import main
from rlgrade.exercise.assignment import Assignment
from rlgrade.judge.grader import Grader
from rlgrade.rules import load_rules
from rlgrade.sandbox.sandbox import Sandbox
from rlgrade.settings import Settings, checked, read_toml
from rlgrade.terminal import report
from support import SUMS, Grade, grade_path, rlgrade

# Compiling rlgrade afresh would be a good part of each command that the tests run.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory):
    """The temporary folder that all processes of this test run have in common."""
    folder = tmp_path_factory.getbasetemp()
    return folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder


@pytest.fixture(scope="session", autouse=True)
def temporary_cache(shared_folder):
    """The tests share a cache of their own, which starts empty."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RLGRADE_CACHE_HOME", str(shared_folder))
        yield


@pytest.fixture(scope="session")
def sandbox():
    with Sandbox() as started:
        yield started


@pytest.fixture(scope="session")
def grader_for(sandbox, tmp_path_factory):
    """Gives a grader that is kept, so that its cases are drawn once. `settings` is TOML."""

    @functools.cache
    def make(assignment, settings="", seed=None):
        path = tmp_path_factory.mktemp("settings") / "course.toml"
        path.write_text(settings, "utf-8")
        if isinstance(assignment, Assignment):
            given = {"seed": seed or 0, **checked(read_toml(path), path)}
            return Grader(assignment, Settings(**given), sandbox)
        rules = load_rules(str(assignment), path if settings else None, seed)
        return Grader(rules.assignment, rules.settings, sandbox, rules.files)

    return make


def in_turn(worker, jobs, size):
    with worker as do:
        yield from ((job, do(job)) for job in jobs)


@pytest.fixture(scope="session")
def in_process(sandbox):
    """As `support.rlgrade`, but it starts no Python: it shares the sandbox, and has no pool."""

    def run(*arguments, cwd="."):
        out, err = io.StringIO(), io.StringIO()
        with (
            pytest.MonkeyPatch.context() as patch,
            contextlib.redirect_stdout(out),
            contextlib.redirect_stderr(err),
            pytest.raises(SystemExit) as ended,
        ):
            patch.chdir(cwd)
            patch.setattr(Sandbox, "__init__", lambda self: vars(self).update(vars(sandbox)))
            patch.setattr(Sandbox, "close", lambda self: None)
            patch.setattr("rlgrade.classroom.run.run_jobs", in_turn)
            main(list(map(str, arguments)), "rlgrade")
        status = int(ended.value.code or 0)
        return subprocess.CompletedProcess(arguments, status, out.getvalue(), err.getvalue())

    return run


def saved(submission, assignment, folder):
    if not isinstance(submission, str):
        return submission
    name = os.path.basename(getattr(assignment, "name", assignment))
    path = folder / "upload" / f"{name}.py"
    path.parent.mkdir(exist_ok=True)
    path.write_text(submission, "utf-8")
    return path


@pytest.fixture
def grade_by_command(tmp_path):
    """Grades source text, or the file or folder at a path, through the real command."""

    def run(submission, *arguments, assignment="prediction", settings="", **options):
        if settings:
            (tmp_path / "course.toml").write_text(settings, "utf-8")
            arguments = (*arguments, "--settings", tmp_path / "course.toml")
        path, results = saved(submission, assignment, tmp_path), tmp_path / "out" / "results.json"
        return grade_path(path, results, *arguments, assignment=assignment, **options)

    return run


@pytest.fixture
def grade(grader_for, tmp_path):
    """Grades source text, or the file or folder at a path, in this process but confined.

    `assignment` is a built-in name, a folder or an Assignment, such as `support.small` makes.
    """

    def run(submission, *, assignment="prediction", settings="", seed=None, submitters=()):
        may_change = os.path.isabs(str(assignment)) and assignment != SUMS
        grader = (grader_for.__wrapped__ if may_change else grader_for)(assignment, settings, seed)
        results = grader.grade(saved(submission, assignment, tmp_path), submitters)
        assert results.verdict != "fault", results.extra_data["reason"]
        return Grade(json.loads(results.as_json()), report(results))

    return run


@pytest.fixture(scope="session")
def made_once(shared_folder):
    """Gives the folder of a name, which `make` fills once for all test processes."""

    def folder(name, make):
        with open(shared_folder / f"{name}.lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (shared_folder / f"{name}.made").exists():
                (shared_folder / name).mkdir(exist_ok=True)
                make(shared_folder / name)
                (shared_folder / f"{name}.made").touch()
        return shared_folder / name

    return folder


@pytest.fixture(scope="session")
def built(made_once):
    """Gives the folder of an assignment's zips."""

    def build(assignment, out):
        done = rlgrade("build", assignment, "--out", out)
        assert done.returncode == 0, done.stderr

    return lambda assignment="prediction": made_once(
        f"built-{os.path.basename(assignment)}", functools.partial(build, assignment)
    )
