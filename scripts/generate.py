"""Rewrite the files made from the built-in assignments. A test fails while they are stale."""

import shutil
import sys
from pathlib import Path

from rlgrade.build.checkout import committed_files
from rlgrade.build.master import Master
from rlgrade.catalog import COURSE, NAMES, load_assignment
from rlgrade.files import write_atomically

ROOT = Path(__file__).resolve().parents[1]


def generate(name: str) -> None:
    assignment = load_assignment(name)
    files = committed_files(assignment)
    folder = ROOT / "assignments" / name
    shutil.rmtree(folder, ignore_errors=True)
    for path, content in files.items():
        write_atomically(folder / path, content)
    solution = Master(assignment, assignment.settings).script(solved=True)
    write_atomically(COURSE / name / "solution.py", solution.encode())


if __name__ == "__main__":
    for each in sys.argv[1:] or NAMES:
        generate(each)
