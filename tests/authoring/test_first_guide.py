"""A TA's folder, as the first release's `rlgrade new` and guide left it."""

import zipfile
from pathlib import Path

import pytest

from support import edited, rlgrade

CONTROL = Path(__file__).parent / "first_guide" / "control"


def test_it_grades(grade):
    right = (CONTROL / "master.py").read_text("utf-8")
    assert grade(right, assignment=CONTROL).score == 100
    wrong = grade(edited(right, ".max()", ".mean()"), assignment=CONTROL)
    assert (wrong.lost, wrong.mistakes("q_learning")) == ({"q_learning"}, {"mean-for-max"})


@pytest.mark.slow
def test_it_builds(tmp_path):
    assert rlgrade("build", CONTROL, "--out", tmp_path).returncode == 0
    assert "control.ipynb" in zipfile.ZipFile(tmp_path / "control-handout.zip").namelist()


@pytest.mark.slow
def test_its_audit_finds_only_that_it_has_no_extreme_cases():
    audit = rlgrade("audit", CONTROL, "--quick")
    assert audit.stderr.endswith("fall short: Mutants.\n"), audit.stdout
