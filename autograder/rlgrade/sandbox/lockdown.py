"""What a new worker gives up before it is sent any student code."""

import contextlib
import os
import resource
import signal
import struct
import sys

from rlgrade.sandbox import landlock, seccomp
from rlgrade_core.worker.tracebacks import MEMORY_LIMIT

MB = 1_000_000
MAX_FILE_BYTES = 16_000_000
MAX_OPEN_FILES = 128
MAX_THREADS = 64
# Only for a worker whose judge is gone; the judge keeps the real clock.
MAX_CPU_SECONDS = 2400
_PR_SET_PDEATHSIG = 1
_CAPABILITY_VERSION = 0x20080522


def lock_down(
    readable: list[landlock.Rule], scratch: str, user: int | None, memory_mb: int
) -> tuple[list[str], dict[str, str]]:
    """Confine this process.

    Returns the layers that took hold, and the aliases of import folders that `user` cannot reach.
    """
    os.chdir(scratch)
    os.environ.update(HOME=scratch, TMPDIR=scratch)
    with open("/proc/self/statm") as status:
        in_use = int(status.read().split()[0]) * resource.getpagesize()
    _limit(resource.RLIMIT_AS, in_use + memory_mb * MB)
    os.environ[MEMORY_LIMIT] = str(memory_mb)
    _limit(resource.RLIMIT_CPU, MAX_CPU_SECONDS)
    _limit(resource.RLIMIT_FSIZE, MAX_FILE_BYTES)
    _limit(resource.RLIMIT_NOFILE, MAX_OPEN_FILES)
    _limit(resource.RLIMIT_CORE, 0)

    seccomp.forbid_new_privileges()
    folders = {path: os.open(path, os.O_PATH) for path in sys.path if os.path.isdir(path)}
    layers = ["Landlock"] if landlock.restrict(readable, scratch) else []
    if user is not None and _become(user, scratch):
        layers.append("a change of user")
        _limit(resource.RLIMIT_NPROC, MAX_THREADS)
    landlock.libc.capset(struct.pack("Ii", _CAPABILITY_VERSION, 0), bytes(24))
    aliases = _keep_importing(folders)
    landlock.libc.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
    if seccomp.restrict():
        layers.append("seccomp")
    else:
        _limit(resource.RLIMIT_NPROC, 0)  # the only other way to forbid processes; threads go too
    return layers, aliases


def _limit(kind: int, value: int) -> None:
    _, hard = resource.getrlimit(kind)
    value = value if hard == resource.RLIM_INFINITY else min(value, hard)
    resource.setrlimit(kind, (value, value))


def _become(user: int, scratch: str) -> bool:
    # A container may map no user but root. The probe then decides whether the rest is enough.
    with contextlib.suppress(OSError):
        os.setgroups([])
        os.setgid(user)
        os.chown(scratch, user, user)
        os.setuid(user)
    return os.getuid() == user


def _keep_importing(folders: dict[str, int]) -> dict[str, str]:
    """Reach import folders that are now closed, as under root's home, by their open descriptors.

    Returns the alias of each such folder.
    """
    aliases = {}
    for path, descriptor in folders.items():
        if os.access(path, os.X_OK):
            os.close(descriptor)
        else:
            aliases[path] = f"/proc/self/fd/{descriptor}"
    if aliases:
        longest_first = sorted(aliases, key=len, reverse=True)

        def aliased(path: str) -> str:
            root = next((each for each in longest_first if f"{path}/".startswith(f"{each}/")), None)
            return aliases[root] + path[len(root) :] if root else path

        sys.path[:] = map(aliased, sys.path)
        for module in list(sys.modules.values()):
            if isinstance(search := getattr(module, "__dict__", {}).get("__path__"), list):
                search[:] = map(aliased, search)
        sys.path_importer_cache.clear()
    return aliases
