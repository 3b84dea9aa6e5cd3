"""Landlock: a process gives up all of the file system but what it lists."""

import ctypes
import os
import struct
from collections.abc import Collection, Iterable, Iterator

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_WRITE_FILE, _READ_FILE, _READ_DIR = 1 << 1, 1 << 2, 1 << 3
_REMOVE_DIR, _REMOVE_FILE, _MAKE_DIR, _MAKE_FILE = 1 << 4, 1 << 5, 1 << 7, 1 << 8
_REFER, _TRUNCATE = 1 << 13, 1 << 14
_SCRATCH = (
    (_READ_FILE | _WRITE_FILE | _TRUNCATE | _MAKE_FILE | _REMOVE_FILE)
    | (_READ_DIR | _MAKE_DIR | _REMOVE_DIR)
    | _REFER
)
_TCP = _SIGNALS_AND_ABSTRACT_SOCKETS = 0b11

libc = ctypes.CDLL(None, use_errno=True)

Rule = tuple[str, int]


def read_rules(roots: Iterable[str], secrets: Collection[str]) -> list[Rule]:
    """Rules that allow reading all under `roots` but the `secrets`. Landlock can only allow."""
    visited: set[str] = set()

    def rules(path: str) -> Iterator[Rule]:
        if path in visited or any(f"{path}/".startswith(f"{each}/") for each in secrets):
            return
        visited.add(path)
        if not os.path.isdir(path):
            yield path, _READ_FILE
        elif not any(each.startswith(f"{path}/") for each in secrets):
            yield path, _READ_FILE | _READ_DIR
        else:
            yield path, _READ_DIR
            for entry in os.scandir(path):
                yield from rules(os.path.realpath(entry) if entry.is_symlink() else entry.path)

    return [rule for root in roots for rule in rules(os.path.realpath(root))]


def restrict(readable: Iterable[Rule], scratch: str) -> bool:
    """Keep this process to these rules and its scratch folder. False if there is no Landlock."""
    version = libc.syscall(_CREATE_RULESET, None, 0, 1)
    if version < 1:
        return False
    handled = (1 << {1: 13, 2: 14, 3: 15, 4: 15}.get(version, 16)) - 1
    attributes = struct.pack(
        "QQQ",
        handled,
        _TCP if version >= 4 else 0,
        _SIGNALS_AND_ABSTRACT_SOCKETS if version >= 6 else 0,
    )
    ruleset = libc.syscall(_CREATE_RULESET, attributes, ctypes.c_size_t(len(attributes)), 0)
    if ruleset < 0:
        return False
    for path, access in [*readable, (scratch, _SCRATCH), (os.devnull, _READ_FILE | _WRITE_FILE)]:
        try:
            descriptor = os.open(path, os.O_PATH)
        except OSError:
            continue
        libc.syscall(_ADD_RULE, ruleset, 1, struct.pack("=Qi", access & handled, descriptor), 0)
        os.close(descriptor)
    is_restricted: bool = libc.syscall(_RESTRICT_SELF, ruleset, 0) == 0
    os.close(ruleset)
    return is_restricted
