"""The process that runs student code. It holds no test, expected value or reference."""

from __future__ import annotations

import io
import json
import math
import os
import random
import signal
import site
import sys
import threading
import traceback
import warnings
from functools import partial
from types import FrameType
from typing import IO, Any

import numpy as np
import numpy.random

from rlgrade_kit.loading.choice import choose
from rlgrade_kit.loading.loader import Loader, NotLoaded
from rlgrade_kit.loading.sources import Cell
from rlgrade_kit.loading.submission import Submission
from rlgrade_kit.loading.upload import Refusal
from rlgrade_kit.portability.numpy_aliases import restore_numpy_aliases
from rlgrade_kit.running.calls import Caller, captured_prints
from rlgrade_kit.running.replies import UNREADABLE
from rlgrade_kit.running.stand_in import StandIn
from rlgrade_kit.running.tracebacks import own_frames


class Worker:
    """Answers requests, one JSON object a line, until there are no more."""

    def __init__(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        self._requests = requests
        self._replies = replies
        self._submission = Submission({}, [], [])
        self._caller: Caller | None = None
        restore_numpy_aliases()
        # `np.random.seed = 0` is a common slip, and must not outlast the function that makes it.
        shared = [sys.modules, *map(vars, (np, np.linalg, np.random, random, math))]
        self._originals = [(namespace, namespace.copy()) for namespace in shared]
        self._recursion_limit = sys.getrecursionlimit()

    def serve(self) -> None:
        site.setquit()
        signal.signal(signal.SIGTERM, self._say_where)
        while line := self._requests.readline():
            request = json.loads(line)
            getattr(self, "_" + request.pop("do"))(**request)

    def _send(self, message: dict[str, Any]) -> None:
        self._replies.write(json.dumps(message).encode() + b"\n")
        self._replies.flush()

    def _say_where(self, _: int, frame: FrameType | None) -> None:
        frames = reversed(list(traceback.walk_stack(frame)))
        self._send({"where": "\n".join(own_frames(frames, self._submission.lines)[-1:])})
        os._exit(0)

    def _open(self, files: dict[str, Any], graded: list[str], packages: list[str]) -> None:
        cells = {path: [Cell(*cell) for cell in each] for path, each in files.items()}
        self._submission = Submission(cells, graded, packages)

    def _choose(self, assignment: str) -> None:
        try:
            path, notes = choose(self._submission, assignment)
        except Refusal as refusal:
            self._send({"refusal": str(refusal)})
        except (RecursionError, MemoryError):
            self._send({"refusal": UNREADABLE})
        else:
            self._send({"path": path, "notes": notes})

    def _parse(self, path: str) -> None:
        self._submission.program(path)
        self._send({})

    def _load(
        self, path: str, name: str, seed: int, skip: list[str], stand_ins: dict[str, Any]
    ) -> None:
        self._caller = None
        # Undo what the set-up of an earlier function may have done.
        sys.setrecursionlimit(self._recursion_limit)
        for namespace, original in self._originals:
            namespace.update(original)
        sys.stdin = io.StringIO()  # exit() closes it
        warnings.resetwarnings()
        warnings.simplefilter("ignore")
        np.seterr(all="ignore")
        random.seed(seed + 2)
        np.random.seed((seed + 3) % 2**32)
        makers = {
            each: partial(StandIn, ask=partial(self._ask, each), **options)
            for each, options in stand_ins.items()
        }
        loader = Loader(self._submission, skip, lambda at: self._send({"at": at}), makers)
        fault = None
        with captured_prints():
            try:
                loaded = loader.load(path, name)
                function = loaded if callable(loaded) else lambda *_: loaded
                self._caller = Caller(function, seed, self._submission.lines, loader.failures)
            except NotLoaded as error:
                fault = [error.fault.kind, error.fault.text, ""]
        self._send({"fault": fault, "notes": loader.notes[:20], "uses": loader.graded_names_used})

    def _call(self, calls: list[Any]) -> None:
        assert self._caller
        for arguments, repeats in calls:
            reply = self._caller.call(arguments, repeats)
            self._send({**reply, "threads": threading.active_count()})

    def _ask(self, name: str, arguments: Any) -> Any:
        self._send({"ask": name, "arguments": arguments})
        return json.loads(self._requests.readline())["answer"]


def main() -> None:
    """Serve on copies of stdin and stdout, which student code then cannot disturb by printing."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    null = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(null, descriptor)
    replies.write(b"{}\n")
    replies.flush()
    sys.argv = ["submission"]
    Worker(requests, replies).serve()
    os._exit(0)
