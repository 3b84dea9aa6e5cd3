"""The process that runs student code. It holds no test, expected value or reference."""

from __future__ import annotations

import contextlib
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
from collections.abc import Callable
from functools import cache, partial
from pickle import load
from types import FrameType
from typing import IO, TYPE_CHECKING, Any

import numpy as np
import numpy.random

from rlgrade_core import ADAPTERS
from rlgrade_core.line_budget import LineBudget
from rlgrade_core.portability.numpy_aliases import restore_numpy_aliases
from rlgrade_core.replies import MAX_SITES, UNREADABLE, Call
from rlgrade_core.upload.choice import Choice
from rlgrade_core.upload.files import Refusal
from rlgrade_core.upload.notes import notes_on
from rlgrade_core.upload.reading import Reading
from rlgrade_core.upload.readings import as_python_would, readings_of
from rlgrade_core.upload.sources import Cell
from rlgrade_core.upload.submission import Submission
from rlgrade_core.worker import entropy
from rlgrade_core.worker.adapted_stand_in import SolutionStandIn
from rlgrade_core.worker.adapter import Adapted
from rlgrade_core.worker.calls import Caller, captured_prints
from rlgrade_core.worker.display import stand_in_for_displays
from rlgrade_core.worker.loader import Loader, NotLoaded
from rlgrade_core.worker.packages import preload, reset_torch
from rlgrade_core.worker.stand_in import StandIn
from rlgrade_core.worker.tolerances import tolerance_hint
from rlgrade_core.worker.tracebacks import describe, own_frames

if TYPE_CHECKING:
    from rlgrade_core.worker.editor import Editor

# Above Python's own, so that recursion over a long episode needs no set-up.
RECURSION_LIMIT = 4_000


class Worker:
    """Answers each pickled request with lines of JSON, until there are no more."""

    def __init__(self, requests: io.BufferedReader, replies: IO[bytes]) -> None:
        self._requests = requests
        self._replies = replies
        self._submission = Submission({}, [], [])
        self._caller: Caller | None = None
        restore_numpy_aliases()
        entropy.replace_system_sources(lambda place: place in self._submission.lines)
        # `np.random.seed = 0` is a common slip, and must not outlast the function that makes it.
        shared = [sys.modules, *map(vars, (np, np.linalg, np.random, random, math))]
        self._originals = [(namespace, namespace.copy()) for namespace in shared]
        self._loaders: list[Loader] = []

    def serve(self, opening: dict[str, Any] | None = None) -> None:
        """`opening` is the first request, if that has been read already."""
        site.setquit()
        signal.signal(signal.SIGTERM, self._say_where)
        if opening:
            self._answer(opening)
        while self._requests.peek(1):
            self._answer(load(self._requests))

    def _answer(self, request: dict[str, Any]) -> None:
        getattr(self, "_" + request.pop("do"))(**request)

    def _send(self, message: dict[str, Any]) -> None:
        self._replies.write(json.dumps(message).encode() + b"\n")
        self._replies.flush()

    def _say_where(self, _: int, frame: FrameType | None) -> None:
        frames = list(traceback.walk_stack(frame))[::-1]
        lines = own_frames(frames, self._submission.lines)[-1:]
        if hint := tolerance_hint(frames, [x for loader in self._loaders for x in loader.homes]):
            lines.append(hint)
        if lines and self._caller and (printed := self._caller.printed.text().strip()):
            lines += ["It printed:", *(f"    {each}" for each in printed.splitlines()[:10])]
        self._send({"where": "\n".join(lines)})
        os._exit(0)

    def _open(
        self,
        files: dict[str, list[Cell]],
        graded: list[str],
        packages: list[str],
        adapters: dict[str, str],
        given_imports: list[str],
    ) -> None:
        self._adapters, self._given_imports = adapters, given_imports
        self._submission = Submission(files, graded, packages)
        stand_in_for_displays(real=packages)

    def _choose(self, assignment: str) -> None:
        try:
            submission = self._submission
            choice = Choice(submission, assignment)
            readings = {name: readings_of(submission, choice, name) for name in submission.graded}
            paths = [choice.paths[0], *(each.path for found in readings.values() for each in found)]
            notes = {
                path: notes_on(submission, path, self._given_imports)
                for path in dict.fromkeys(paths)
            }
        except Refusal as refusal:
            self._send({"refusal": str(refusal)})
        except (RecursionError, MemoryError):
            self._send({"refusal": UNREADABLE})
        else:
            self._send({"readings": readings, "notes": notes})

    def _parse(self, path: str) -> None:
        self._submission.program(path)
        self._send({})

    def _load(
        self,
        name: str,
        reading: Reading,
        is_typed: bool,
        seed: int,
        skip: list[str],
        stand_ins: dict[str, Any],
        lent: dict[str, Reading],
    ) -> None:
        self._start_afresh(seed)

        def loader_for(reading: Reading, replacements: dict[str, Any]) -> Loader:
            before = lambda at: self._send({"at": at})  # noqa: E731
            self._loaders.append(Loader(self._submission, reading, skip, before, replacements))
            return self._loaders[-1]

        taken = reading
        if is_typed:
            taken = as_python_would(self._submission, taken, name)
        makers: dict[str, Any] = {
            each: partial(SolutionStandIn, ask=partial(self._ask, each))
            if self._adapters.get(each)
            else partial(StandIn, ask=partial(self._ask, each), **options)
            for each, options in stand_ins.items()
        }

        def borrowed(other: str, wrap: Callable[[Any], Any], own: Any) -> Any:
            with contextlib.suppress(NotLoaded):
                theirs = lent[other]
                earlier = list(lent)[: list(lent).index(other)] if theirs.borrows else []
                own = loader_for(theirs, {each: makers[each] for each in earlier}).load(other)
            return wrap(own)

        for other in lent if taken.borrows else ():
            makers[other] = partial(borrowed, other, makers.get(other, lambda own: own))
        loader, fault = loader_for(taken, makers), None
        self._name = name
        self._seed, self._editor = seed, cache(partial(self._new_editor, loader, name))
        with captured_prints():
            try:
                loaded = loader.load(name)
                if not is_typed and not callable(loaded):
                    raise NotLoaded("unloadable", f"{name} is not a function.")
                function = (lambda: loaded) if is_typed else self._adapted(loaded)
                self._caller = Caller(function, seed, self._submission.lines, loader.failures)
            except NotLoaded as error:
                fault = [error.fault.kind, error.fault.text, error.fault.exception or ""]
        entropy.finish_loading()
        self._send(
            {
                "fault": fault,
                "notes": loader.notes[:20],
                "uses": loader.graded_names_used,
                "could_wait": loader.could_wait,
                "ran_all": taken.runs_all,
                "has_had_effects": any(each.has_had_effects for each in self._loaders),
            }
        )

    def _adapted(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """What to call with the exercise's arguments in place of the loaded function."""
        if self._name not in self._adapters:
            return function
        source = self._adapters[self._name]
        try:
            return Adapted(function, source, self._name, self._submission.lines)
        except Exception as error:
            cause = describe(error, self._submission.lines, {})
            raise NotLoaded(
                "unloadable", f"The course's {ADAPTERS} cannot be run:\n{cause}"
            ) from None

    def _start_afresh(self, seed: int) -> None:
        """Undo what an earlier function may have done."""
        self._caller = None
        while self._loaders:
            self._loaders.pop().discard()
        sys.setrecursionlimit(RECURSION_LIMIT)
        for namespace, original in self._originals:
            namespace.update(original)
        sys.stdin = io.StringIO()  # exit() closes it
        warnings.resetwarnings()
        warnings.simplefilter("ignore")
        np.seterr(all="ignore")
        reset_torch()
        entropy.start_loading(seed)

    def _call(self, calls: list[Call]) -> None:
        for call in calls:
            self._send({**self._reply_to(call), "threads": threading.active_count()})

    def _reply_to(self, call: Call, budget: LineBudget | None = None) -> dict[str, Any]:
        assert self._caller
        if not call.edits:
            return self._caller.call(call, budget)
        try:
            with self._editor().edited(call.edits) as function:
                return Caller(self._adapted(function), self._seed, self._submission.lines).call(
                    call, budget
                )
        except Exception as error:  # not every edit can be compiled
            return {"fault": ["raised", "", type(error).__name__]}

    def _list_edits(self, call: Call) -> None:
        from rlgrade_core.worker.coverage import Coverage

        coverage = Coverage(self._submission.lines, call.most_lines)
        self._reply_to(call, coverage)
        sites = [self._site(*each) for each in self._editor().listed(coverage)[:MAX_SITES]]
        loops = coverage.last_loop if coverage.is_used_up else []
        self._send({"sites": sites, "loops": [self._site("", 0, *each) for each in loops]})

    def _find_origin(self, call: Call, numbers: list[float]) -> None:
        from rlgrade_core.worker.origin import Origin

        assert self._caller
        origin = Origin(self._submission.lines, call.most_lines, numbers)
        self._caller.call(call, origin)
        self._send({"sites": [self._site("", 0, *each) for each in origin.found]})

    def _site(self, where: str, number: int, place: str, line: int, kind: str = "") -> Any:
        text = self._submission.lines[place][line - 1].strip()[:120]
        return [where, number, place, line, text, kind]

    def _new_editor(self, loader: Loader, name: str) -> Editor:
        from rlgrade_core.worker.editor import Editor

        return Editor(loader, name, self._submission.graded)

    def _ask(self, name: str, arguments: Any) -> Any:
        self._send({"ask": name, "arguments": arguments})
        return load(self._requests)


def main(restrain: Callable[[], None]) -> None:
    """Serve on copies of stdin and stdout, which student code then cannot disturb by printing.

    It first imports the packages that the opening request names, calls `restrain`, and says that
    it is ready.
    """
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    null = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(null, descriptor)
    opening = load(requests)
    for package in opening["packages"]:
        with contextlib.suppress(Exception):  # code that imports it will show the error
            preload([package])
    restrain()
    replies.write(b"{}\n")
    replies.flush()
    sys.argv = ["submission"]
    Worker(requests, replies).serve(opening)
    os._exit(0)
