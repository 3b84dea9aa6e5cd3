"""assessments/: what running each submission showed, from which other points need no new run.

A file has a line that says what it was made from, a line for each try, and a checksum. It is only a
shortcut: a file that is damaged, or was made on another basis, is as good as none.
"""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from rlgrade.classroom.roster.students import ClassSubmission, file_stem
from rlgrade.classroom.store.folder import OutFolder
from rlgrade.files import as_json, write_if_changed
from rlgrade.judge.assessment import Assessment


def has_tries(
    submission: ClassSubmission, basis: str, submitters: list[str], out: OutFolder
) -> bool:
    """Whether tries are stored for this work, made on this basis and for these submitters."""
    with suppress(FileNotFoundError), _path(submission, out).open("rb") as file:
        return file.readline() in (_head(submission, basis, x) for x in (None, submitters))
    return False


def stored_tries(submission: ClassSubmission, out: OutFolder) -> list[Assessment]:
    """The tries in a file for which `has_tries` holds. There are none if it is damaged."""
    with suppress(FileNotFoundError, ValueError):
        *lines, checksum = _path(submission, out).read_bytes().splitlines(keepends=True)
        if checksum == _checksum(lines):
            return [Assessment.from_json(line) for line in lines[1:]]
    return []


def save_tries(
    tries: Sequence[Assessment],
    submission: ClassSubmission,
    basis: str,
    submitters: list[str] | None,
    out: OutFolder,
) -> None:
    """Stores a submission's tries. `submitters` is None if they would be the same for anybody."""
    lines = [_head(submission, basis, submitters), *(each.as_json() + b"\n" for each in tries)]
    write_if_changed(_path(submission, out), b"".join([*lines, _checksum(lines)]))


def drop_tries(submission: ClassSubmission, out: OutFolder) -> None:
    _path(submission, out).unlink(missing_ok=True)


def _head(submission: ClassSubmission, basis: str, submitters: list[str] | None) -> bytes:
    whose = None if submitters is None else sorted(submitters)
    return as_json({"basis": basis, "work": submission.work, "submitters": whose})


def _checksum(lines: list[bytes]) -> bytes:
    return as_json(hashlib.sha256(b"".join(lines)).hexdigest())


def _path(submission: ClassSubmission, out: OutFolder) -> Path:
    return out.assessments / f"{file_stem(submission.key)}.jsonl"
