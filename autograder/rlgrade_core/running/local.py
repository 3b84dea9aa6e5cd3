"""A worker for trusted code: a plain child process, on any operating system."""

from __future__ import annotations

import contextlib
import os
import queue
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from rlgrade_core.replies import (
    MAX_MESSAGE_BYTES,
    Stopped,
    ended,
    garbled,
    out_of_time,
    past_deadline,
    too_much,
)
from rlgrade_core.variables import SELF_CHECK, WORKER_VARIABLES

# In a hand-out, the kit lies there too.
_CORE_PARENT = str(Path(__file__).resolve().parents[2])
# Its arguments are the core's parent folder and the limit on memory.
_BOOT = """
import gc, sys
gc.disable()  # importing makes no garbage
if not sys.path[0]:
    del sys.path[0]
import numpy, random, typing

# The student's folder leaves sys.path again, or their random.py would replace Python's.
sys.path.insert(0, sys.argv[1])
import rlgrade_core, rlgrade_kit
del sys.path[0]
from rlgrade_core.worker import requests, restraints

# Each load looks through all objects that are not frozen, for random generators.
gc.freeze()
gc.enable()
restraints.end_with_parent()

def restrain(megabytes=int(sys.argv[2])):
    if megabytes:
        restraints.limit_memory(megabytes)
    restraints.keep_to_scratch()

requests.main(restrain)
"""
_START_SECONDS = 120
_MOMENT = 0.1


class LocalWorker:
    """The `Channel` to an unconfined worker. It counts wall time, and only Linux limits memory."""

    def __init__(self, memory_mb: int | None = None, is_self_check: bool = False) -> None:
        if SELF_CHECK in os.environ:
            # Or a notebook that checks itself would start workers without end.
            raise RuntimeError("Code that is being checked cannot start a check.")
        variables = {**os.environ, **WORKER_VARIABLES}
        if is_self_check:
            variables[SELF_CHECK] = "1"
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._process = subprocess.Popen(
            [sys.executable, "-c", _BOOT, _CORE_PARENT, str(memory_mb or 0)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=self._scratch.name,
            env=variables,
        )
        self._lines: queue.Queue[bytes] = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()
        self._has_started = False
        self._seconds = self._begun = self._end = 0.0

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as replies:
            while (line := replies.readline(MAX_MESSAGE_BYTES)).endswith(b"\n"):
                self._lines.put(line)
        self._lines.put(line)

    def allow(self, seconds: float) -> None:
        self._begun = time.monotonic()
        self._seconds, self._end = seconds, self._begun + seconds

    def send(self, line: bytes, until: float) -> None:
        assert self._process.stdin
        try:
            self._process.stdin.write(line)
            self._process.stdin.flush()
        except OSError:
            if self._has_started:
                raise self._ended() from None
        if not self._has_started:
            self._wait_until_ready()

    def _wait_until_ready(self) -> None:
        """Wait for the worker to start and to import the course's packages, off the clock."""
        if not self._lines.get(timeout=_START_SECONDS):
            assert self._process.stderr
            cause = self._process.stderr.read().decode(errors="replace").replace("\0", "")
            raise RuntimeError(f"{sys.executable} could not start a worker:\n{cause}")
        self._has_started = True
        self.allow(self._seconds)

    def receive(self, until: float) -> bytes:
        # Even past the deadline, an answer that comes at once is taken.
        end = min(self._end, max(until, self._begun + _MOMENT))
        try:
            line = self._lines.get(timeout=max(end - time.monotonic(), 0))
        except queue.Empty:
            if end < self._end:
                raise past_deadline() from None
            self._process.terminate()
            last_words = b""
            with contextlib.suppress(queue.Empty):
                last_words = self._lines.get(timeout=0.5)
            raise out_of_time(self._seconds, last_words) from None
        if not line.endswith(b"\n"):
            raise too_much() if len(line) == MAX_MESSAGE_BYTES else self._ended()
        return line

    def _ended(self) -> Stopped:
        with contextlib.suppress(subprocess.TimeoutExpired):
            return ended(self._process.wait(1))
        return garbled()

    def close(self) -> None:
        assert self._process.stdin and self._process.stderr
        self._process.kill()
        self._process.wait()
        self._process.stderr.close()
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        self._scratch.cleanup()
