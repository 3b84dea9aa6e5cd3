"""One cache on disk for all that is slow to make and the same every time.

    content = cached("checks", key_for(assignment, seed), make)

Each entry is one file in `cache_folder()`, which only its owner may enter. An entry is written
whole or not at all, and starts with a checksum. So a cache that is missing, read-only, full or
damaged only costs time, and two runs may share it.
"""

from __future__ import annotations

import contextlib
import hashlib
import os
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from rlgrade.exercise.assignment import Assignment
from rlgrade.files import write_atomically
from rlgrade.fingerprint import digest_of, digest_of_reads, own_folders, software_digest

_MOST_BYTES = 200_000_000
# What a file takes on disk, however small it is.
_BLOCK = 4096
_CHECKSUM_BYTES = 32


def cache_folder() -> Path:
    """The folder `rlgrade-cache` in $RLGRADE_CACHE_HOME, or else in the user's cache directory.

    It holds answers, so student code must be able neither to read it nor to write to it.
    """
    home = os.environ.get("RLGRADE_CACHE_HOME") or os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    return Path(os.path.abspath(os.path.expanduser(home)), "rlgrade-cache")


def key_for(assignment: Assignment, *details: object) -> str:
    """A key for what depends on an assignment's exercises, as `load_assignment` gave them.

    The seed, the points, the other settings and the samples are not in it: give those that
    matter as `details`. Nor can it tell apart two assignments that a program has put together
    from other exercises of the same names.
    """
    return key_of(own_folders(assignment), assignment.name, assignment.names, *details)


def key_of(folders: Sequence[Path], *details: object) -> str:
    """A key for what depends on the software, a TA's `folders` and the `details`' reprs."""
    # A TA may build into their own folder, and nothing depends on what a build writes.
    own = digest_of(folders, lambda path: path.endswith((".zip", "-solution.py")))
    own += digest_of_reads(folders)
    return hashlib.sha256(ascii([software_digest(), own, details]).encode()).hexdigest()


def cached(kind: str, key: str, make: Callable[[], bytes]) -> bytes:
    """The entry of this kind and key. If there is none, `make` makes it, and it is stored."""
    content = load(kind, key)
    if content is None:
        content = make()
        store(kind, key, content)
    return content


def load(kind: str, key: str) -> bytes | None:
    """The entry of this kind and key, or None if it is missing or damaged."""
    try:
        path = _path_of(kind, key)
        stored = path.read_bytes()
    except OSError:
        return None
    checksum, content = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    if checksum != _checksum(path, content):
        return None
    with contextlib.suppress(OSError):
        os.utime(path)  # so that it counts as recently used
    return content


def store(kind: str, key: str, content: bytes) -> None:
    """Keep an entry, if the cache can be written to."""
    with contextlib.suppress(OSError):
        cache_folder().mkdir(0o700, parents=True, exist_ok=True)
        path = _path_of(kind, key)
        _trim_once(path.parent)
        write_atomically(path, _checksum(path, content) + content)


def _path_of(kind: str, key: str) -> Path:
    """Where an entry is kept. Raises OSError unless the folder is there, and is private."""
    folder = cache_folder()
    status = folder.stat()
    # Windows has neither these modes nor these owners. There, a user's own folders are private.
    if os.name == "posix" and (status.st_uid != os.geteuid() or status.st_mode & 0o077):
        raise PermissionError(f"Other users can enter {folder}.")
    return folder / f"{kind}-{hashlib.sha256(key.encode()).hexdigest()}"


def _checksum(path: Path, content: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + content).digest()


@cache
def _trim_once(folder: Path) -> None:
    """Remove the least recently used files until the rest fit. A process does this only once."""
    statuses = {}
    for path in folder.iterdir():
        with contextlib.suppress(FileNotFoundError):  # another run has removed it
            statuses[path] = path.stat()
    total = 0
    for path in sorted(statuses, key=lambda path: -statuses[path].st_mtime):
        total += statuses[path].st_size + _BLOCK
        if total > _MOST_BYTES:
            path.unlink(missing_ok=True)
