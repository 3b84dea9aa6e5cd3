"""The judge's end of one confined worker, and the clock that it runs against."""

import contextlib
import json
import os
import select
import signal
import socket
import time
from collections.abc import Callable
from typing import Any

from rlgrade.faults import GraderFault
from rlgrade_core.replies import (
    MAX_MESSAGE_BYTES,
    Stopped,
    ended,
    out_of_time,
    past_deadline,
    too_much,
)

MAX_SCRATCH_FILES = 500
MAX_SCRATCH_BYTES = 64_000_000
_TICK = 0.05
_LEAST_SHARE = 0.2
# No submission can keep the judge this long past a deadline.
_OVERDUE_SECONDS = 30


class ConfinedWorker:
    """The channel to a worker. Its time counts while it computes or sleeps, not while it queues."""

    def __init__(
        self, channel: socket.socket, pid: int, scratch: str, end: Callable[[], int]
    ) -> None:
        self._socket = channel
        self._pid = pid
        self._scratch = scratch
        self._end = end
        self._status: int | None = None
        self._buffer = bytearray()
        self._allowed = self._slept = self._last_look = self._last_cpu = 0.0
        self._until = self._since = self._served = self._judge_cpu = 0.0
        self._cpu_at_start: float | None = None

    def first_report(self, seconds: float) -> dict[str, Any]:
        self._socket.settimeout(seconds)
        try:
            with self._socket.makefile("rb") as lines:
                report: dict[str, Any] = json.loads(lines.readline())
        except (OSError, ValueError) as error:
            raise GraderFault(f"A worker did not start ({error}).") from error
        self._socket.setblocking(False)
        return report

    def allow(self, seconds: float) -> None:
        # The CPU is first read a tick from now: most calls are over by then.
        self._allowed, self._slept, self._cpu_at_start = seconds, 0.0, None
        self._last_look = time.monotonic()

    def send(self, line: bytes, until: float) -> None:
        rest = memoryview(line)
        while rest:
            self._wait_for(select.POLLOUT, until)
            try:
                rest = rest[self._socket.send(rest) :]
            except ConnectionError:
                raise self._ended() from None

    def receive(self, until: float) -> bytes:
        while (end := self._buffer.find(b"\n")) < 0:
            if len(self._buffer) > MAX_MESSAGE_BYTES:
                raise too_much()
            self._wait_for(select.POLLIN, until)
            try:
                piece = self._socket.recv(1 << 16)
            except ConnectionError:
                piece = b""
            if not piece:
                raise self._ended()
            self._buffer += piece
        line = bytes(self._buffer[:end])
        del self._buffer[: end + 1]
        return line

    def close(self) -> None:
        if self._status is None:
            self._status = self._end()
            self._socket.close()

    def _ended(self) -> Stopped:
        self.close()
        assert self._status is not None
        return ended(self._status)

    def _wait_for(self, event: int, until: float) -> None:
        if until != self._until:
            self._until, self._since = until, time.monotonic()
            self._served, self._judge_cpu = 0.0, time.process_time()
        poller = select.poll()
        poller.register(self._socket, event)
        while True:
            if time.monotonic() - self._last_look >= _TICK:
                self._look(until)
            if poller.poll(_TICK * 1000):
                return

    def _look(self, until: float) -> None:
        """Raise Stopped if the worker is past its time limit, its deadline or its disk quota."""
        now = time.monotonic()
        state, *fields = _status(f"/proc/{self._pid}")
        cpu = (int(fields[10]) + int(fields[11])) / os.sysconf("SC_CLK_TCK")
        if state == b"T":
            os.kill(self._pid, signal.SIGCONT)
        if self._cpu_at_start is None:
            self._cpu_at_start = cpu
        is_ready = state in (b"R", b"D") or (int(fields[16]) > 1 and self._has_a_ready_thread())
        # A judge that was itself kept waiting has not seen the worker sleep all that time.
        slept = 0.0 if is_ready else min(now - self._last_look, 2 * _TICK)
        self._slept += slept
        self._served += cpu - self._last_cpu + slept
        self._last_look, self._last_cpu = now, cpu
        if max(cpu - self._cpu_at_start, self._slept) > self._allowed:
            raise out_of_time(self._allowed, self._last_words())
        if now > until:
            waited = now - self._since
            served = self._served + time.process_time() - self._judge_cpu
            if now > until + _OVERDUE_SECONDS or (waited > 1 and served < _LEAST_SHARE * waited):
                raise GraderFault("The machine is too busy to grade within the deadline.")
            raise past_deadline()
        if self._has_filled_scratch():
            raise Stopped("crash", "It wrote more files than the limit allows.")

    def _has_a_ready_thread(self) -> bool:
        threads = f"/proc/{self._pid}/task"
        for thread in os.listdir(threads):
            with contextlib.suppress(OSError):  # it has just ended
                if _status(f"{threads}/{thread}")[:1] == [b"R"]:
                    return True
        return False

    def _last_words(self) -> bytes:
        os.kill(self._pid, signal.SIGTERM)
        self._socket.settimeout(0.5)
        with contextlib.suppress(OSError):
            return self._socket.recv(4096)
        return b""

    def _has_filled_scratch(self) -> bool:
        folders, files, size = [self._scratch], 0, 0
        while folders:
            try:
                with os.scandir(folders.pop()) as entries:
                    for entry in entries:
                        files += 1
                        size += entry.stat(follow_symlinks=False).st_size
                        if files > MAX_SCRATCH_FILES or size > MAX_SCRATCH_BYTES:
                            return True
                        if entry.is_dir(follow_symlinks=False):
                            folders.append(entry.path)
            except FileNotFoundError:
                continue
            except OSError:
                return True  # what cannot be listed cannot be measured
        return False


def _status(process: str) -> list[bytes]:
    """The fields of proc_pid_stat(5), from the state on."""
    with open(f"{process}/stat", "rb") as status:
        return status.read().rpartition(b")")[2].split()
