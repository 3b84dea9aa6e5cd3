"""The judge's side of the talk with a worker, which is replaced whenever it dies."""

from __future__ import annotations

import json
import math
import pickle
import re
import signal
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from rlgrade_core.replies import (
    MAX_BYTES_PER_ROUND,
    UNREADABLE,
    Call,
    Fault,
    Listing,
    Reply,
    Site,
    Stopped,
    check_nesting,
    fault_of,
    garbled,
    listing_of,
    reply_of,
    sites_of,
    text_of,
    texts_of,
    too_much,
)
from rlgrade_core.upload.files import Refusal
from rlgrade_core.upload.reading import FileNotes, Reading, summed_up
from rlgrade_core.upload.sources import Sources

T = TypeVar("T")
MAX_SKIPPED_STATEMENTS = 10
# How many times the usual limit a case with much data or many calls is given.
HEAVY = 12


class Channel(Protocol):
    """A running worker. `send` and `receive` raise Stopped when it dies or runs out of time.

    `until` is a moment of `time.monotonic()`.
    """

    def allow(self, seconds: float) -> None:
        """Start the clock afresh."""

    def send(self, line: bytes, until: float) -> None: ...

    def receive(self, until: float) -> bytes: ...

    def close(self) -> None: ...


class Helper(NamedTuple):
    """How to stand in for one of the student's functions."""

    parameters: list[str]
    # The positions of the arguments that are tables of values.
    tables: list[int]
    # Whether it is safe to call the student's own function: it has never hung or crashed.
    may_call_own: bool
    # Gives the reference's answers for some arguments, or None if it cannot.
    answer: Callable[[Any], Any]


class Loaded(NamedTuple):
    """What came of loading a name: why it cannot be called, if so, and what happened on the way."""

    fault: Fault | None
    # The statements that it needs and that failed.
    notes: Sequence[str] = ()
    # The graded names that it mentions.
    uses: Sequence[str] = ()
    # Whether a statement was left out that a patient reading would run.
    could_wait: bool = False
    # Whether all of its file was run.
    ran_all: bool = False


def _is_adapters(path: str) -> bool:
    """Whether this is adapters.py, or a copy such as "adapters (1).py"."""
    return bool(re.search(r"(^|/)adapters(\W[^/]*)?\.py$", path, re.IGNORECASE))


class Runner:
    """The judge's handle on one submission: it loads a name in a worker, and calls it."""

    def __init__(
        self,
        start: Callable[[], Channel],
        sources: Sources,
        graded: Sequence[str],
        packages: Sequence[str],
        time_limit: float,
        adapters: Mapping[str, str] | None = None,
        given_imports: Sequence[str] = (),
    ) -> None:
        """`adapters` has the text of adapters.py for each of a course's own functions."""
        self._start = start
        if adapters and any(adapters.values()):
            # The student's copy defines the graded names, yet is neither their work nor ours.
            for path in [each for each in sources.files if _is_adapters(each)]:
                del sources.files[path]
        self.sources = sources
        self._opening = {
            "do": "open",
            "files": sources.files,
            "graded": graded,
            "packages": packages,
            "adapters": dict(adapters or {}),
            "given_imports": list(given_imports),
        }
        self._time_limit = time_limit
        self._channel: Channel | None = None
        self._notes_by_path: dict[str, FileNotes] = {}
        self._failures: list[str] = []
        self._skip: list[str] = []
        self._loading: dict[str, Any] = {}
        self._helpers: Mapping[str, Helper] = {}
        self._is_spoilt = False
        self._room = 0
        self.readings: dict[str, list[Reading]] = {}
        self.taken: dict[str, Reading] = {}
        self.loaded = Loaded(None)
        self.helpers_asked: set[str] = set()
        self.until = math.inf
        # Whether a worker has ever been stopped for taking too long.
        self.has_timed_out = False

    def close(self) -> None:
        """End the worker. The next request gets a new one."""
        if self._channel:
            self._channel.close()
        self._channel = None
        self._is_spoilt = False

    def _give_up(self, stopped: Stopped) -> None:
        """End a worker that is of no more use."""
        self.has_timed_out |= stopped.fault.kind in ("timeout", "deadline")
        self.close()

    def choose(self, assignment: str) -> None:
        """Find each name's readings. Raises Refusal if there is no work to find."""
        problems = self.sources.problems
        try:
            self._send({"do": "choose", "assignment": assignment}, HEAVY)
            message = self._receive()
        except Stopped as stopped:
            self._give_up(stopped)
            # Deep nesting can overflow the stack of Python's parser. Any other death is ours.
            if stopped.status not in (None, -signal.SIGSEGV):
                raise RuntimeError(f"The worker died with status {stopped.status}.") from None
            raise Refusal(UNREADABLE) from None
        if "refusal" in message:
            raise Refusal(" ".join([*problems, message["refusal"]]))
        # No student code has run yet, so this message can be trusted.
        self._notes_by_path = {path: FileNotes(*each) for path, each in message["notes"].items()}
        self.readings = {
            name: [Reading(*each) for each in found] for name, found in message["readings"].items()
        }

    def settle(self, name: str, reading: Reading, loaded: Loaded) -> None:
        """Keep to this reading of the name that was loaded last."""
        self._failures += loaded.notes
        if loaded.ran_all:
            self._notes_by_path[reading.path].skipped.clear()
        if reading != self.taken[name]:
            self.taken[name], self.loaded = reading, loaded
            self._loading["reading"] = reading
            self.close()

    def is_unusual(self, name: str) -> bool:
        """Whether it was read in another way than the obvious one, which its callers would use."""
        obvious = self.readings[name][0]._replace(path=next(iter(self._notes_by_path)))
        return self.taken[name] != obvious

    def files_and_notes(self) -> tuple[list[str], list[str]]:
        """The files that were graded, and all that their author should be told about loading."""
        written = {name: each for name, each in self.taken.items() if each.definition >= 0}
        used = {each.path for each in written.values()}
        paths = [path for path in self._notes_by_path if path in used] or [*self._notes_by_path][:1]
        by_remark: dict[str, list[str]] = {}
        for name in (name for name in self.readings if name in written):
            where = f"took the one in {written[name].path}" if paths[1:] else ""
            if remark := str(written[name]._replace(remark=written[name].remark or where)):
                by_remark.setdefault(remark, []).append(name)
        notes = [
            *(f"For {', '.join(names)}: {remark}." for remark, names in by_remark.items()),
            *self.sources.problems,
            *(note for path in paths for kind in self._notes_by_path[path] for note in kind),
            *summed_up(self._failures, "statements that were skipped"),
        ]
        return paths, list(dict.fromkeys(notes))

    def warnings(self) -> list[str]:
        """Those of the notes that bear on the names loaded so far, not on a file as a whole."""
        paths, _ = self.files_and_notes()
        imports = [note for path in paths for note in self._notes_by_path[path].warnings]
        return [*dict.fromkeys(imports), *summed_up(self._failures, "statements that were skipped")]

    def load(
        self,
        name: str,
        seed: int,
        helpers: Mapping[str, Helper] | None = None,
        is_typed: bool = False,
    ) -> Loaded:
        """Make `name` the function that `call` calls. A typed answer is called for its value."""
        if self._is_spoilt:
            self.close()
        self._helpers = helpers or {}
        self.helpers_asked = set()
        self._loading = {
            "name": name,
            "reading": self.taken.setdefault(name, self.readings[name][0]),
            "is_typed": is_typed,
            "seed": seed,
            "stand_ins": {
                each: dict(zip(Helper._fields[:-1], helper))
                for each, helper in self._helpers.items()
            },
            "lent": {
                each: reading
                for each, reading in self.taken.items()
                if each != name and self.is_unusual(each)
            },
        }
        self.loaded = self._load()
        return self.loaded

    def _load(self) -> Loaded:
        while True:
            at, is_new = None, self._channel is None
            try:
                if is_new:
                    # Reading a large file must not use up the time for running it.
                    self._send({"do": "parse", "path": self._loading["reading"].path}, HEAVY)
                    self._receive()
                self._send({"do": "load", "skip": self._skip, **self._loading}, 1)
                while "at" in (message := self._receive()):
                    at = text_of(message["at"])
                notes, uses = texts_of(message.get("notes")), texts_of(message.get("uses"))
                # What one function's set-up did must not help or harm the next.
                self._is_spoilt = message.get("has_had_effects") is not False
                uses = [each for each in uses if each in self.readings]
                return Loaded(
                    fault_of(message),
                    notes,
                    uses,
                    *(bool(message.get(each)) for each in Loaded._fields[3:]),
                )
            except Stopped as stopped:
                self._give_up(stopped)
                if not is_new and at is None:
                    continue  # an earlier function may have left it damaged
                if (
                    stopped.fault.kind == "deadline"
                    or at is None
                    or at in self._skip
                    or len(self._skip) >= MAX_SKIPPED_STATEMENTS
                ):
                    return Loaded(stopped.fault)
                self._skip.append(at)

    def call(self, calls: Sequence[Call]) -> list[Reply]:
        """A reply to each call. After one that ends the worker, the rest get the same fault."""
        replies = []
        try:
            if self._channel is None and (fault := self._load().fault):
                raise Stopped(fault.kind, fault.text)
            self._send({"do": "call", "calls": calls}, 1)
            for call in calls:
                assert self._channel
                self._channel.allow(self._time_limit * (HEAVY if call.heavy else 1))
                message = self._receive()
                reply = reply_of(message, call)
                # Memory that is still held, or a thread that still runs, must not cost the next.
                is_out_of_memory = reply.fault and "Memory" in (reply.fault.exception or "")
                self._is_spoilt |= bool(is_out_of_memory) or message.get("threads") != 1
                replies.append(reply)
        except Stopped as stopped:
            self._give_up(stopped)
            replies += [Reply([], stopped.fault)] * (len(calls) - len(replies))
        return replies

    def list_edits(self, call: Call) -> Listing:
        """The small edits of the loaded function that could change what this call gives."""
        return self._inspect({"do": "list_edits", "call": call}, listing_of) or Listing()

    def find_origin(self, call: Call, numbers: Sequence[float]) -> list[Site]:
        """The lines in which this call first computes one of these numbers."""
        request = {"do": "find_origin", "call": call, "numbers": numbers}
        return self._inspect(request, sites_of) or []

    def _inspect(self, request: dict[str, Any], read: Callable[[dict[str, Any]], T]) -> T | None:
        try:
            if self._channel is None and self._load().fault:
                return None
            self._send(request, 1)
            return read(self._receive())
        except Stopped as stopped:
            self._give_up(stopped)
            return None

    def _send(self, request: dict[str, Any], times_the_limit: int) -> None:
        requests = [request]
        if self._channel is None:
            self._channel = self._start()
            requests.insert(0, self._opening)
        self._room = MAX_BYTES_PER_ROUND
        self._channel.allow(self._time_limit * times_the_limit)
        # The worker may trust the judge, and pickles are far quicker. Its replies are JSON.
        self._channel.send(b"".join(map(pickle.dumps, requests)), self.until)

    def _receive(self) -> dict[str, Any]:
        """The next message that is not a stand-in's question."""
        assert self._channel
        while True:
            line = self._channel.receive(self.until)
            try:
                message = json.loads(line)
            except (ValueError, RecursionError):
                raise garbled() from None
            if not isinstance(message, dict):
                raise garbled()
            if "ask" not in message:
                self._room -= len(line)  # the judge keeps these, so they must not add up freely
                if self._room < 0:
                    raise too_much()
                return message
            name = text_of(message["ask"])
            if name not in self._helpers:
                raise garbled()
            check_nesting([message.get("arguments")])
            self.helpers_asked.add(name)
            answer = self._helpers[name].answer(message.get("arguments"))
            self._channel.send(pickle.dumps(answer), self.until)
