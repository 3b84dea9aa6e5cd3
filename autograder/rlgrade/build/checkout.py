"""A built-in hand-out as the repository keeps it: its bulky `checks` are made on first use."""

from __future__ import annotations

import hashlib
import shutil
from pathlib import Path

from rlgrade.build.archive import Files, package_sources
from rlgrade.build.handout import check_files, text_files
from rlgrade.catalog import HOMEWORK, load_assignment
from rlgrade.exercise.assignment import Assignment
from rlgrade.files import write_atomically

_PACKAGES = ("rlgrade", "rlgrade_core", "rlgrade_course", "rlgrade_kit", "rlgrade_reference")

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
    """Make the checks of the assignment that names `folder`, unless today's source made them."""
    sources = [package_sources(package) for package in _PACKAGES]
    sources.append({name: path.read_bytes() for name, path in HOMEWORK.items()})
    digest = hashlib.sha256(repr(sources).encode()).hexdigest().encode()
    stamp = folder / "checks" / "made-from.sha256"
    if stamp.exists() and stamp.read_bytes() == digest:
        return
    shutil.rmtree(stamp.parent, ignore_errors=True)
    assignment = load_assignment(folder.name)
    for path, content in check_files(assignment, assignment.settings).items():
        write_atomically(folder / path, content)
    write_atomically(stamp, digest)
