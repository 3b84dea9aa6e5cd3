"""All that a result depends on, as a hash."""

from __future__ import annotations

import hashlib
import json
import os
import sys
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import numpy

from rlgrade.exercise.assignment import Assignment
from rlgrade.sandbox.policy import package_folder
from rlgrade.settings import Settings
from rlgrade_kit._runtime.loading.upload import Refusal, Upload

_PACKAGES = ("rlgrade", "rlgrade_kit", "rlgrade_reference", "rlgrade_course")
_NOT_TESTS = ("__pycache__", "samples")


def tests_fingerprint(assignment: Assignment, settings: Settings, skip: Collection[Path]) -> str:
    """`skip` holds what may lie in a TA's own folder and is no part of the tests."""
    given = [assignment.name, settings.of_the_tests(), sys.version_info[:2], numpy.__version__]
    digest = hashlib.sha256(json.dumps(given, sort_keys=True).encode())
    folders = [Path(package_folder(name) or name) for name in _PACKAGES]
    for path in (each.resolve() for each in [*folders, *assignment.own_paths]):
        for file in [path] if path.is_file() else _files_in(path, skip):
            digest.update(_line(file.relative_to(path).as_posix(), file.read_bytes()))
    return digest.hexdigest()


def result_fingerprint(tests: str, upload: Path, submitters: Sequence[str]) -> str:
    """Of the upload, just what the grader reads: its limits hold here too."""
    digest = hashlib.sha256(ascii([tests, list(submitters)]).encode())
    files = Upload(upload)
    try:
        for name, content in files:
            digest.update(_line(name, content))
    except Refusal as refusal:
        digest.update(ascii(str(refusal)).encode())
    digest.update(ascii([files.passed_over, files.unreadable]).encode())
    return digest.hexdigest()


def _line(name: str, content: bytes) -> bytes:
    return ascii([name, hashlib.sha256(content).hexdigest()]).encode()


def _files_in(folder: Path, skip: Collection[Path]) -> Iterator[Path]:
    for name in sorted(os.listdir(folder)):
        path = folder / name
        if name.startswith(".") or name in _NOT_TESTS or path in skip:
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink() and not (path / "pyvenv.cfg").exists():
            yield from _files_in(path, skip)
