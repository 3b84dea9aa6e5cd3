"""The hand-outs that the repository keeps in assignments/."""

import shutil
import subprocess
import sys

import pytest

from rlgrade.build.checkout import committed_files
from rlgrade.build.master import Master
from rlgrade.catalog import NAMES, load_assignment
from rlgrade.settings import Settings
from support import ROOT, solution

NOT_IN_GIT = shutil.ignore_patterns("checks", "__pycache__", ".*")


def copy_of(name, tmp_path):
    return shutil.copytree(ROOT / "assignments" / name, tmp_path / name, ignore=NOT_IN_GIT)


@pytest.mark.parametrize("name", NAMES)
def test_generated_files_are_not_stale(name, tmp_path):
    folder, assignment = copy_of(name, tmp_path), load_assignment(name)
    paths = (path for path in folder.rglob("*") if path.is_file())
    kept = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    advice = f"run `python scripts/generate.py {name}`"
    assert kept == committed_files(assignment), advice
    assert solution(name) == Master(assignment, Settings()).script(solved=True), advice


@pytest.mark.slow
def test_pytest_makes_the_checks_and_replaces_stale_ones(tmp_path):
    folder = copy_of("worksheet", tmp_path)
    (folder / "worksheet.py").write_text(solution("worksheet"), "utf-8")

    def passes():
        return subprocess.run([sys.executable, "-m", "pytest"], cwd=folder).returncode == 0

    assert passes()
    (folder / "checks" / "assignment.json").write_text("spoilt")
    assert passes()
