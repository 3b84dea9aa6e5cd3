import fcntl
import os

import pytest

from support import grade_path, rlgrade


@pytest.fixture
def grade(tmp_path):
    """Grades source text, or the file or folder at a path, through the real command."""

    def run(submission, *arguments, assignment="prediction", settings="", **options):
        if isinstance(submission, str):
            path = tmp_path / "upload" / f"{os.path.basename(assignment)}.py"
            path.parent.mkdir(exist_ok=True)
            path.write_text(submission, "utf-8")
            submission = path
        if settings:
            (tmp_path / "course.toml").write_text(settings, "utf-8")
            arguments = (*arguments, "--settings", tmp_path / "course.toml")
        results = tmp_path / "out" / "results.json"
        return grade_path(submission, results, *arguments, assignment=assignment, **options)

    return run


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """Gives the folder of an assignment's zips, built once for all test processes."""
    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared

    def build(assignment="prediction"):
        out = shared / f"built-{assignment}"
        with open(shared / f"{assignment}.lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not out.exists():
                done = rlgrade("build", assignment, "--out", out)
                assert done.returncode == 0, done.stderr
        return out

    return build
