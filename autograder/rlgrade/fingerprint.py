"""Digests of what a result depends on: the installed software, and the TA's own exercises."""

from __future__ import annotations

import hashlib
import os
import platform
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import numpy

from rlgrade.exercise.assignment import Assignment
from rlgrade.exercise.sections import ASSIGNMENT, EXERCISE, MASTER
from rlgrade.sandbox.policy import package_folder

_PACKAGES = ("rlgrade", "rlgrade_core", "rlgrade_kit", "rlgrade_reference", "rlgrade_course")
_NOT_TESTS = ("__pycache__", "samples")
# By a TA's folder, the files that its code has opened as it was loaded.
_reads: dict[Path, set[str]] = {}
# The folders whose code is being loaded now.
_loading: list[Path] = []


def installed_version() -> str:
    """The software that grades, in words. The digest tells apart two builds with one number."""
    from importlib.metadata import version  # slow to import, and a cache key does not need it

    return (
        f"rlgrade {version('rlgrade')} ({_source_digest()[:8]}) with Python "
        f"{sys.version_info.major}.{sys.version_info.minor} and numpy {numpy.__version__}"
    )


@cache
def software_digest() -> str:
    """A digest of rlgrade's source and data, and of the versions of Python and of every package.

    A TA's exercise may import any package. The name of a package's metadata has its version.
    """
    sites = [each for each in sys.path if each.endswith("-packages") and os.path.isdir(each)]
    packages = sorted({name for site in sites for name in os.listdir(site) if "-info" in name})
    software = [_source_digest(), sys.version, platform.machine(), numpy.__version__, packages]
    return hashlib.sha256(ascii(software).encode()).hexdigest()


@cache
def _source_digest() -> str:
    return digest_of([Path(package_folder(name) or name) for name in _PACKAGES])


def own_folders(assignment: Assignment) -> list[Path]:
    """The folders of the TA's own exercises.

    A homework file and its figures are left out. What grading takes from it is its points and
    settings, which are compared as values, so that rewording it regrades nobody.
    """
    return [
        path
        for path in assignment.own_paths
        if any((path / name).is_file() for name in (ASSIGNMENT, EXERCISE, MASTER))
    ]


def own_exercises_digest(assignment: Assignment, skip: Collection[Path]) -> str:
    """A digest of the TA's own folders, without the paths in `skip`. Empty if there are none."""
    folders = own_folders(assignment)
    return digest_of(folders, lambda path: Path(path) in skip) if folders else ""


@contextmanager
def noting_reads(folder: Path) -> Iterator[None]:
    """Note the files that a folder's code opens meanwhile, since some may lie outside it."""
    _install_hook()
    _loading.append(folder.resolve())
    try:
        yield
    finally:
        _loading.pop()


@cache
def _install_hook() -> None:
    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if _loading and event == "open" and not isinstance(arguments[0], int):
            _reads.setdefault(_loading[-1], set()).add(os.path.realpath(os.fsdecode(arguments[0])))

    sys.addaudithook(hook)


def digest_of_reads(folders: Sequence[Path]) -> str:
    """A digest of the files that these folders' code has read from elsewhere.

    It leaves out Python's own files and those of installed packages, whose versions stand for them.
    """
    ours = filter(None, map(package_folder, _PACKAGES))
    known = [*map(str, folders), sys.prefix, sys.base_prefix, *ours]
    covered = tuple(os.path.realpath(each) + os.sep for each in known)
    read = sorted(path for each in folders for path in _reads.get(each.resolve(), ()))
    paths = (Path(each) for each in read if not each.startswith(covered))
    contents = (hashlib.sha256(each.read_bytes()).digest() for each in paths if each.is_file())
    return hashlib.sha256(b"".join(contents)).hexdigest()


def digest_of(folders: Iterable[Path], is_skipped: Callable[[str], bool] = lambda _: False) -> str:
    """A digest of the names and contents of the files in some folders.

    It leaves out samples, hidden files, virtual environments and each path that `is_skipped`.
    """
    digest = hashlib.sha256()
    for folder in map(os.path.realpath, folders):
        for path in _files_in(folder, is_skipped):
            with open(path, "rb", buffering=0) as file:
                content = hashlib.sha256(file.read()).hexdigest()
            digest.update(ascii([path.removeprefix(f"{folder}/"), content]).encode())
    return digest.hexdigest()


def _files_in(folder: str, is_skipped: Callable[[str], bool]) -> Iterator[str]:
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.name.startswith(".") or entry.name in _NOT_TESTS or is_skipped(entry.path):
            continue
        if entry.is_file():
            yield entry.path
        elif entry.is_dir(follow_symlinks=False) and not os.path.exists(f"{entry.path}/pyvenv.cfg"):
            yield from _files_in(entry.path, is_skipped)
