"""Names for what a result depends on: the installed software, and the TA's own exercises."""

from __future__ import annotations

import hashlib
import os
import sys
from collections.abc import Collection, Iterable, Iterator
from importlib.metadata import version
from pathlib import Path

import numpy

from rlgrade.exercise.assignment import Assignment
from rlgrade.exercise.sections import ASSIGNMENT, EXERCISE, MASTER
from rlgrade.sandbox.policy import package_folder

_PACKAGES = ("rlgrade", "rlgrade_core", "rlgrade_kit", "rlgrade_reference", "rlgrade_course")
_NOT_TESTS = ("__pycache__", "samples")


def installed_version() -> str:
    """The software that grades, in words. The digest tells apart two builds with one number."""
    folders = [Path(package_folder(name) or name) for name in _PACKAGES]
    return (
        f"rlgrade {version('rlgrade')} ({_digest(folders, ())[:8]}) with Python "
        f"{sys.version_info.major}.{sys.version_info.minor} and numpy {numpy.__version__}"
    )


def own_exercises_digest(assignment: Assignment, skip: Collection[Path]) -> str:
    """A digest of the TA's own folders, without the paths in `skip`. Empty if there are none.

    A homework file and its figures are left out. What grading takes from it is its points and
    settings, which are compared as values, so that rewording it regrades nobody.
    """
    folders = [
        path
        for path in assignment.own_paths
        if any((path / name).is_file() for name in (ASSIGNMENT, EXERCISE, MASTER))
    ]
    return _digest(folders, skip) if folders else ""


def _digest(folders: Iterable[Path], skip: Collection[Path]) -> str:
    digest = hashlib.sha256()
    for folder in map(Path.resolve, folders):
        for file in _files_in(folder, skip):
            content = hashlib.sha256(file.read_bytes()).hexdigest()
            digest.update(ascii([file.relative_to(folder).as_posix(), content]).encode())
    return digest.hexdigest()


def _files_in(folder: Path, skip: Collection[Path]) -> Iterator[Path]:
    for name in sorted(os.listdir(folder)):
        path = folder / name
        if name.startswith(".") or name in _NOT_TESTS or path in skip:
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink() and not (path / "pyvenv.cfg").exists():
            yield from _files_in(path, skip)
