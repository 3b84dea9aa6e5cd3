"""A process pool in which one death costs one job, and which ends with its parent.

The standard pools either give up on every job or wait for ever when a process is killed.
"""

from __future__ import annotations

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

Job = TypeVar("Job")
Returned = TypeVar("Returned")


@dataclass(frozen=True)
class Death:
    """What a job comes to if its process ends before it has answered."""

    exit_code: int | None


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def run_jobs(
    worker: AbstractContextManager[Callable[[Job], Returned]], jobs: Iterable[Job], size: int
) -> Generator[tuple[Job, Returned | Death], None, None]:
    """Runs the jobs in up to `size` processes, and yields each with its outcome as it ends.

    Each process enters its own copy of `worker` once, and calls the function that this gives on
    each job. An OSError in a job is the machine's fault, and so is raised here.
    """
    busy: dict[Any, tuple[_Member, Job]] = {}
    idle: list[_Member] = []

    def finished() -> tuple[Job, Returned | Death]:
        member, job = busy.pop(wait(list(busy))[0])
        try:
            outcome: Returned | OSError = member.connection.recv()
        except (EOFError, OSError):
            return job, Death(member.kill())
        idle.append(member)
        if isinstance(outcome, OSError):
            raise outcome
        return job, outcome

    try:
        for job in jobs:
            if len(busy) == size:
                yield finished()
            member = idle.pop() if idle else _Member(worker)
            busy[member.connection] = member, job
            with contextlib.suppress(OSError):  # its death shows when it is next read
                member.connection.send(job)
        while busy:
            yield finished()
    finally:
        for member, _ in busy.values():
            member.kill()
        for member in idle:
            member.connection.close()
        for member in idle:
            member.process.join()


class _Member:
    def __init__(self, worker: AbstractContextManager[Any]) -> None:
        # A fork would hold its siblings' pipes open, and copy the progress bar's thread locks.
        context = multiprocessing.get_context("spawn")
        self.connection, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(worker, theirs))
        self.process.start()
        theirs.close()

    def kill(self) -> int | None:
        if sys.platform != "win32" and self.process.pid:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self.process.join()
        self.connection.close()
        return self.process.exitcode


def _serve(worker: AbstractContextManager[Callable[[Any], Any]], connection: Connection) -> None:
    if sys.platform != "win32":
        os.setsid()  # its group then holds any unconfined worker too; a sandbox ends its own
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with worker as do, contextlib.suppress(EOFError, ConnectionError):
        while True:
            job = connection.recv()
            try:
                outcome = do(job)
            except OSError as error:
                outcome = error
            connection.send(outcome)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        if sys.platform != "win32":
            os.killpg(0, signal.SIGKILL)
        os._exit(1)
