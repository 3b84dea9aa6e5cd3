import pytest

from uploads import write


@pytest.fixture
def hand_in(grade, tmp_path):
    """Grades files, given by name, as `planning`."""
    return lambda files: grade(write(tmp_path / "handed-in", files), assignment="planning")
