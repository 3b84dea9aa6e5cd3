import pytest

from rlgrade.sandbox.sandbox import Sandbox
from submissions.uploads import write


@pytest.fixture
def hand_in(grade, tmp_path):
    """Grades files, given by name, as `planning` through the real command."""

    def run(files, *arguments, **options):
        upload = write(tmp_path / "handed-in", files)
        return grade(upload, *arguments, assignment="planning", **options)

    return run


@pytest.fixture(scope="session")
def sandbox():
    with Sandbox() as started:
        yield started
