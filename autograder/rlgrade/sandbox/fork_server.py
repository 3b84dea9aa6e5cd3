"""A fresh process that imports numpy or PyTorch once, and forks a confined worker whenever asked.

It never sees a case or a submission: each worker talks to the judge on a socket of its own.
"""

import json
import os
import pwd
import signal
import socket
import sys
import tempfile
import traceback
from typing import Any

from rlgrade.sandbox import landlock, probe
from rlgrade.sandbox.lockdown import lock_down
from rlgrade_core.worker.packages import preload
from rlgrade_core.worker.requests import Worker

MAX_REQUEST_BYTES = 200_000
# Unused numbers, and low enough for a container that maps 65,536 users.
_FIRST_USER, _USERS = 40_000, 20_000


class ForkServer:
    def __init__(self, control: socket.socket) -> None:
        self._control = control
        self._root = tempfile.mkdtemp(prefix="rlgrade-", dir=os.environ.pop("TMPDIR", None))
        os.chmod(self._root, 0o711)
        descriptor, self._planted = tempfile.mkstemp(dir=self._root)
        os.close(descriptor)
        self._user = _unused_user() if os.geteuid() == 0 else None
        self._scratch: dict[int, str] = {}
        self._rules: dict[str, list[landlock.Rule]] = {}

    def serve(self) -> None:
        try:
            while True:
                message, descriptors, _, _ = socket.recv_fds(self._control, MAX_REQUEST_BYTES, 1)
                if not message:
                    return
                request = json.loads(message)
                reply = self._fork(descriptors[0], request) if descriptors else self._end(request)
                self._control.send(json.dumps(reply).encode())
        except ConnectionError:
            return
        finally:
            for worker in list(self._scratch):
                self._end(worker)
            os.unlink(self._planted)
            os.rmdir(self._root)

    def _fork(self, channel: int, policy: dict[str, Any]) -> tuple[int, str] | str:
        """The new worker's process id and scratch folder, or else why there is none."""
        key = str([policy["readable"], policy["secrets"]])
        if key not in self._rules:
            self._rules[key] = landlock.read_rules(policy["readable"], policy["secrets"])
        # PyTorch tries optional imports, and must not find a student's file in the current folder.
        sys.path[:] = policy["import_path"]
        try:
            preload(policy["packages"])
        except Exception:
            os.close(channel)
            return f"The course's packages cannot be imported:\n{traceback.format_exc()[-1500:]}"
        scratch = tempfile.mkdtemp(dir=self._root)
        worker = os.fork()
        if worker == 0:
            try:
                self._control.close()
                self._work(channel, policy, self._rules[key], scratch)
            finally:
                os._exit(1)
        os.close(channel)
        self._scratch[worker] = scratch
        return worker, scratch

    def _work(
        self, channel: int, policy: dict[str, Any], rules: list[landlock.Rule], scratch: str
    ) -> None:
        requests, replies = open(channel, "rb"), open(channel, "wb", closefd=False)  # noqa: SIM115
        null = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1, 2):
            os.dup2(null, descriptor)
        tempfile.tempdir = scratch
        try:
            layers, aliases = lock_down(rules, scratch, self._user, policy["memory_mb"])
            unreadable = [self._planted, *policy["unreadable"]]
            unwritable = [self._planted, *policy["unwritable"]]
            report: dict[str, Any] = {
                "layers": layers,
                "breaches": probe.breaches(unreadable, unwritable, aliases, policy["judge"]),
                "network": probe.can_use_network(),
                "imports": probe.can_import(),
            }
        except Exception:
            report = {"error": traceback.format_exc()}
        policy.clear()
        replies.write(json.dumps(report).encode() + b"\n")
        replies.flush()
        if "error" not in report:
            Worker(requests, replies).serve()

    def _end(self, worker: int) -> int:
        os.kill(worker, signal.SIGKILL)
        _, status = os.waitpid(worker, 0)
        scratch = self._scratch.pop(worker)
        try:
            os.rmdir(scratch)
        except OSError:
            # Unlike shutil.rmtree, these manage any depth, and folders that forbid listing.
            for command in (["chmod", "-R", "u+rwx", scratch], ["rm", "-rf", scratch]):
                os.waitpid(os.posix_spawnp(command[0], command, os.environ), 0)
        return os.waitstatus_to_exitcode(status)


def _unused_user() -> int:
    """One for each fork server, so that submissions graded side by side are strangers."""
    user = _FIRST_USER + os.getpid() % _USERS
    try:
        while True:
            pwd.getpwuid(user)
            user += 1
    except KeyError:
        return user


def main(control: int) -> None:
    fork_server = ForkServer(socket.socket(fileno=control))
    sys.argv = ["submission"]
    fork_server.serve()
    os._exit(0)
