"""seccomp: no sockets, new processes, signals to others, or changes to files' modes."""

import ctypes
import errno
import os
import struct
from collections.abc import Iterable, Mapping

from rlgrade.sandbox.landlock import libc
from rlgrade.sandbox.syscalls import ALLOWED, RESTRICTED

# The column in syscalls.py, and the kernel's tag for that calling convention.
_MACHINES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}
_LOAD, _AND, _JUMP_IF_EQUAL, _RETURN = 0x20, 0x54, 0x15, 0x06
_PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS, _FILTER_MODE = 22, 38, 2
_CLONE_THREAD = 0x10000
_WHOLE = 0xFFFFFFFF
# TCGETS, TIOCGWINSZ, FIONBIO, FIONCLEX, FIOCLEX
_HARMLESS_IOCTLS = (0x5401, 0x5413, 0x5421, 0x5450, 0x5451)
# Duplicating and flags. The others take locks, or direct signals at a process.
_HARMLESS_FCNTLS = (0, 1, 2, 3, 4, 1030)

Code = list[bytes]


def _instruction(code: int, value: int, if_true: int = 0, if_false: int = 0) -> bytes:
    return struct.pack("HBBI", code, if_true, if_false, value)


ALLOW = [_instruction(_RETURN, 0x7FFF0000)]


def fail_with(error: int) -> Code:
    return [_instruction(_RETURN, 0x00050000 | error)]


def _only_if(argument: int, values: Iterable[int], mask: int = _WHOLE) -> Code:
    code = [_instruction(_LOAD, 16 + 8 * argument), _instruction(_AND, mask)]
    for value in values:
        code += [_instruction(_JUMP_IF_EQUAL, value, 0, 1), *ALLOW]
    return code + fail_with(errno.EPERM)


def forbid_new_privileges() -> None:
    """Give up gaining privileges, which both seccomp and Landlock require first."""
    libc.prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)


def install(by_number: Mapping[int, Code], otherwise: Code) -> bool:
    """Filter this process's system calls from now on. False if that cannot be done here."""
    _, tag = _MACHINES[os.uname().machine]
    code = [_instruction(_LOAD, 4), _instruction(_JUMP_IF_EQUAL, tag, 1, 0)]
    code += [*fail_with(errno.EPERM), _instruction(_LOAD, 0)]
    for number, verdict in by_number.items():
        code += [_instruction(_JUMP_IF_EQUAL, number, 0, len(verdict)), *verdict]
    code += otherwise
    buffer = ctypes.create_string_buffer(b"".join(code))
    program = struct.pack("HP", len(code), ctypes.addressof(buffer))
    return bool(libc.prctl(_PR_SET_SECCOMP, _FILTER_MODE, program, 0, 0) == 0)


def restrict() -> bool:
    """Allow this process only harmless system calls. False if that cannot be done here."""
    if os.uname().machine not in _MACHINES:
        return False
    column, _ = _MACHINES[os.uname().machine]
    # Opening read-only with O_TRUNC empties a file, and early Landlock lets that pass.
    open_mask = os.O_TRUNC | os.O_ACCMODE
    open_modes = (0, 1, 2, os.O_TRUNC | 1, os.O_TRUNC | 2)
    conditions = {
        "clone": _only_if(0, [_CLONE_THREAD], _CLONE_THREAD),
        "clone3": fail_with(errno.ENOSYS),  # its flags cannot be seen; libc then uses clone
        "kill": _only_if(0, [os.getpid()]),
        "tgkill": _only_if(0, [os.getpid()]),
        "prlimit64": _only_if(0, [0]),
        "ioctl": _only_if(1, _HARMLESS_IOCTLS),
        "fcntl": _only_if(1, _HARMLESS_FCNTLS),
        "open": _only_if(1, open_modes, open_mask),
        "openat": _only_if(2, open_modes, open_mask),
        "socketpair": _only_if(1, [1], 0xF),  # a stream, which cannot be pointed elsewhere
        "sendto": _only_if(5, [0]),  # with no address
    }
    verdicts = {
        number: conditions.get(name, ALLOW)
        for name, numbers in {**ALLOWED, **RESTRICTED}.items()
        if (number := numbers[column]) is not None
    }
    return install(verdicts, fail_with(errno.EPERM))
