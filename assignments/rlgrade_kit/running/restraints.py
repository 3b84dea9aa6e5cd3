"""What a local worker does to itself as it starts, so that it cannot harm the machine."""

from __future__ import annotations

import _thread
import contextlib
import os
import sys
from pathlib import Path


def end_with_parent() -> None:
    """Standard error must be a pipe that the parent holds and does not read."""

    def watch(pipe: int) -> None:
        with contextlib.suppress(OSError):
            while True:
                os.write(pipe, bytes(4096))  # blocks once it is full; fails once the parent is dead
        os._exit(1)

    # `threading` would count it, and a second thread is taken for the student's.
    _thread.start_new_thread(watch, (os.dup(2),))


def limit_memory(megabytes: int) -> None:
    """Allow that much more than is in use. Only Linux enforces such a limit."""
    if sys.platform == "linux":
        with contextlib.suppress(ImportError, OSError, ValueError):  # as under a lower limit
            import resource

            in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
            limit = in_use + megabytes * 2**20
            resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
