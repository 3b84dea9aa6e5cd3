"""The judge's handle on the fork server. Starting it costs the judge no time, so start it first."""

from __future__ import annotations

import json
import os
import socket
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from rlgrade.faults import GraderFault
from rlgrade.sandbox import start
from rlgrade.sandbox.policy import WorkerPolicy

if TYPE_CHECKING:
    from rlgrade.sandbox.channel import ConfinedWorker

_START_SECONDS = 120


def _check_room() -> None:
    """Raise OSError if no temporary file can be written. The fork server could not say so."""
    folder = os.environ.get("TMPDIR")
    try:
        with tempfile.TemporaryFile(buffering=0, dir=folder) as file:
            file.write(b"room")
    except OSError as error:
        raise OSError(error.errno, error.strerror, folder or "the temporary folder") from None


def _spawned() -> tuple[socket.socket, Callable[[], object]]:
    """The socket of a new fork server, and a function that waits for its end."""
    import subprocess

    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs:
        command, variables = start.clean_command("serve", theirs.fileno())
        server = subprocess.Popen(
            command,
            pass_fds=[theirs.fileno()],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            cwd="/",
            env=variables,
            start_new_session=True,
        )
    return ours, server.wait


class Sandbox:
    """Starts confined workers."""

    def __init__(self) -> None:
        if sys.platform != "linux":
            raise GraderFault(
                "Student code can be confined on Linux only. For code that you trust, "
                "add --unconfined."
            )
        _check_room()
        if start.forked:
            descriptor, server = start.forked.pop()
            self._control = socket.socket(fileno=descriptor)
            self._wait: Callable[[], object] = partial(os.waitpid, server, 0)
        else:
            self._control, self._wait = _spawned()
        self._control.settimeout(_START_SECONDS)
        self.warnings: list[str] = []

    def __enter__(self) -> Sandbox:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the fork server and its workers. They also end if the judge is killed."""
        self._control.close()
        self._wait()

    def start(self, policy: WorkerPolicy) -> ConfinedWorker:
        """A worker that has been probed and found confined."""
        from rlgrade.sandbox.channel import ConfinedWorker

        ours, theirs = socket.socketpair()
        with theirs:
            reply = self._ask(policy.request, [theirs.fileno()])
        if isinstance(reply, str):
            ours.close()
            raise GraderFault(reply)
        pid, scratch = reply
        worker = ConfinedWorker(ours, pid, scratch, lambda: int(self._ask(pid, [])))
        try:
            self._check(worker.first_report(_START_SECONDS))
        except GraderFault:
            worker.close()
            raise
        return worker

    def _ask(self, request: Any, descriptors: list[int]) -> Any:
        try:
            message = json.dumps(request).encode()
            if descriptors:
                socket.send_fds(self._control, [message], descriptors)
            else:
                self._control.send(message)
            return json.loads(self._control.recv(4096))
        except (OSError, ValueError) as error:
            raise GraderFault(f"The process that starts workers has failed ({error}).") from error

    def _check(self, report: dict[str, Any]) -> None:
        if "error" in report:
            raise GraderFault(f"A worker could not be confined:\n{report['error']}")
        layers = ", ".join(report["layers"]) or "nothing"
        if report["breaches"]:
            raise GraderFault(
                f"Student code could {'; '.join(report['breaches'])}. "
                f"This machine offers {layers}. "
                "Use Linux 5.13 or later with Landlock, or run as root with those paths closed "
                "to other users (chmod 700 their folders). For code that you trust, add "
                "--unconfined."
            )
        if not report["imports"]:
            raise GraderFault(
                "A confined worker cannot read Python's library or numpy. Make them readable to "
                "all users (chmod -R a+rX), as they are unless installed under a strict umask."
            )
        if report["network"]:
            self.warnings = [f"Student code can use the network: this machine offers {layers}."]
