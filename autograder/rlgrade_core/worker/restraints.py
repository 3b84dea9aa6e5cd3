"""What a local worker does to itself as it starts, so that it cannot harm the machine."""

from __future__ import annotations

import _thread
import contextlib
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from rlgrade_core.worker.tracebacks import MEMORY_LIMIT

# Python's audit events.
_CHANGES_FILES = {"os.remove", "os.rename", "os.mkdir", "os.rmdir", "os.truncate", "shutil.rmtree"}
_STARTS_A_PROCESS = {"subprocess.Popen", "os.system", "os.fork", "os.exec", "os.posix_spawn"}


def end_with_parent() -> None:
    """End this process when its parent dies.

    Standard error must be a pipe that the parent holds open and does not read.
    """

    def watch(pipe: int) -> None:
        with contextlib.suppress(OSError):
            while True:
                os.write(pipe, bytes(4096))  # blocks once it is full; fails once the parent is dead
        os._exit(1)

    # `threading` would count it, and a second thread is taken for the student's.
    _thread.start_new_thread(watch, (os.dup(2),))


def limit_memory(megabytes: int) -> None:
    """Limit memory to that much more than is in use. Only Linux enforces such a limit."""
    if sys.platform == "linux":
        with contextlib.suppress(ImportError, OSError, ValueError):  # as under a lower limit
            import resource

            in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
            limit = in_use + megabytes * 2**20
            resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
            os.environ[MEMORY_LIMIT] = str(megabytes)


def keep_to_scratch() -> None:
    """Forbid starting processes, and writing outside the current folder.

    A reading may run a whole file again, which must not overwrite its author's results.
    """
    scratch = os.path.realpath(os.getcwd())
    tempfile.tempdir = scratch

    def check(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _STARTS_A_PROCESS:
            raise PermissionError("Graded code cannot start processes.")
        if event in _CHANGES_FILES or (
            event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        ):
            paths = arguments[:2] if event == "os.rename" else arguments[:1]
            for path in paths:
                if isinstance(path, (str, bytes, os.PathLike)) and path != os.devnull:
                    real = Path(os.path.realpath(os.fsdecode(path)))
                    if not real.is_relative_to(scratch):
                        raise PermissionError(f"Graded code cannot write to {real}.")

    sys.addaudithook(check)
