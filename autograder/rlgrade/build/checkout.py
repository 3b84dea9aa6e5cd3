"""A built-in hand-out as the repository keeps it: its bulky `checks` are made on first use."""

from __future__ import annotations

from pathlib import Path

from rlgrade.build.archive import Files
from rlgrade.build.handout import check_files, text_files
from rlgrade.catalog import load_assignment
from rlgrade.exercise.assignment import Assignment
from rlgrade.files import write_atomically

_PREFACE = b'''\
"""A hand-out zip comes with its `checks` folder. In the repository, this file makes it."""

from pathlib import Path

from rlgrade.build.checkout import refresh_checks

refresh_checks(Path(__file__).parent)


'''


def committed_files(assignment: Assignment) -> Files:
    """What assignments/NAME holds in git."""
    files = text_files(assignment, assignment.settings)
    return {**files, "conftest.py": _PREFACE + files["conftest.py"]}


def refresh_checks(folder: Path) -> None:
    """Write the `checks` of the built-in assignment that `folder` is named after."""
    assignment = load_assignment(folder.name)
    for path, content in check_files(assignment, assignment.settings).items():
        write_atomically(folder / path, content)
