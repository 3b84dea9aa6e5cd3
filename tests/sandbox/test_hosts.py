"""What happens where a layer of confinement is missing."""

import json
import os
import tempfile

import pytest

from hosts import WITHOUT_LANDLOCK, as_user
from support import plus, rlgrade
from uploads import SOLUTION


@pytest.mark.slow
def test_correct_work_with_late_imports_gets_full_marks(grade_by_command, user):
    late = "import decimal, numpy.fft, tqdm\nnp.late = decimal, numpy.fft, tqdm"
    graded = grade_by_command(plus(SOLUTION, late), assignment="planning", prefix=user)
    assert graded.score == 100
    assert "Skipped" not in graded.visible


def test_without_landlock_a_readable_secret_is_a_grader_fault(user, tmp_path):
    (tmp_path / "planning.py").write_text(SOLUTION, "utf-8")
    results = tmp_path / "results.json"
    # The checkout may be closed to other users; this is open to all.
    with tempfile.NamedTemporaryFile(dir="/tmp", suffix=".toml") as settings:
        os.chmod(settings.name, 0o644)
        done = rlgrade(
            *("grade", "planning", tmp_path / "planning.py"),
            *("--results", results, "--settings", settings.name),
            prefix=[*user, *WITHOUT_LANDLOCK],
        )
    assert done.returncode != 0
    assert "not your fault" in done.stdout
    written = json.loads(results.read_bytes())
    assert written["extra_data"]["verdict"] == "fault"
    assert f"read {settings.name}" in written["extra_data"]["reason"]
    assert settings.name not in written["output"]


@pytest.mark.slow
def test_unconfined_needs_no_landlock_and_keeps_the_deadline(grade_by_command):
    hangs = "import time\ndef evaluate_policy(*arguments):\n    time.sleep(9999)"
    graded = grade_by_command(
        plus(SOLUTION, hangs),
        "--unconfined",
        assignment="planning",
        settings="time_limit = 9999\ndeadline = 15",
        prefix=[*as_user("ordinary user"), *WITHOUT_LANDLOCK],
    )
    assert graded.lost == {"evaluate_policy"}
    assert "share of the time" in graded.text("evaluate_policy")
