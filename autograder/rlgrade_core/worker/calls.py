"""Calling a student's function on one case, and catching whatever it does."""

from __future__ import annotations

import contextlib
import io
import json
import random
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from rlgrade_core.line_budget import LineBudget
from rlgrade_core.replies import Call, OwnCall, Reply, reply_of
from rlgrade_core.values.base import Generators
from rlgrade_core.values.inputs import Inputs
from rlgrade_core.values.plain import MAX_RETURNED_NUMBERS, plain
from rlgrade_core.worker import entropy
from rlgrade_core.worker.adapter import Adapted
from rlgrade_core.worker.tracebacks import describe, pairs_from_reset

MAX_PRINTED_BYTES = 600


class _Sink(io.RawIOBase):
    """Keeps the start of what is written to it."""

    name = "<stdout>"

    def __init__(self) -> None:
        self.kept = bytearray()
        self.overflowed = False

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        room = MAX_PRINTED_BYTES - len(self.kept)
        self.kept += data[:room]
        self.overflowed |= len(data) > room
        return len(data)

    def fileno(self) -> int:
        return 1

    def text(self) -> str:
        # A progress bar starts each update with a carriage return.
        text = self.kept.decode(errors="replace").replace("\r", "\n")
        return f"{text}... (cut)" if self.overflowed else text


class _Stream(io.TextIOWrapper):
    def close(self) -> None:
        """Stay open: a later print must not fail."""


@contextlib.contextmanager
def captured_prints() -> Iterator[_Sink]:
    """Send all that is printed meanwhile to a sink, which keeps the start of it."""
    sink = _Sink()
    stream = _Stream(sink, "utf-8", "replace", write_through=True)
    before = sys.stdout, sys.stderr
    sys.stdout = sys.stderr = stream
    try:
        yield sink
    finally:
        sys.stdout, sys.stderr = before


class Caller:
    """Calls one function.

    What it draws on a case follows from `seed` and that case's inputs, whichever cases came before.
    Within a case, the generators run on from one repeat to the next.

    One that `is_driven` already does for itself what `Inputs.driving` would add.
    """

    def __init__(
        self,
        function: Callable[..., Any],
        seed: int,
        lines: Mapping[str, list[str]],
        failures: Mapping[str, str] | None = None,
        is_driven: bool = False,
    ) -> None:
        self._function, self._is_driven = function, is_driven
        self._seed = seed
        self._lines = lines
        self.printed = _Sink()
        self._failures = failures or {}

    def call(self, call: Call, budget: LineBudget | None = None) -> dict[str, Any]:
        """The message that answers a call: the values that were returned, or the fault."""
        if call.is_watched and isinstance(adapted := self._function, Adapted):
            adapted.own_calls = own_calls = list[OwnCall]()
            self.call(call._replace(is_watched=False), budget)
            adapted.own_calls = None
            return {"own_calls": own_calls}
        if not call.most_lines:
            return self._call(call, contextlib.nullcontext())
        budget = budget or LineBudget(self._lines, call.most_lines)
        return {**self._call(call, budget), "lines_run": budget.used}

    def _call(self, call: Call, limit: contextlib.AbstractContextManager[None]) -> dict[str, Any]:
        inputs = Inputs.decoded(call.inputs)
        copiers = inputs.copiers(self._seeded_for(call, inputs))
        function = self._function if self._is_driven else inputs.driving(self._function)
        room = MAX_RETURNED_NUMBERS + sum(kind.room for kind in inputs.types.values())
        counts: dict[Any, int] = {}
        with captured_prints() as printed:
            self.printed = printed
            try:
                for _ in range(call.repeats):
                    entropy.start_call()
                    arguments = [copy() for copy in copiers]
                    with limit:
                        value = plain(function(*arguments), room)
                    counts[value] = counts.get(value, 0) + 1
                    if len(counts) > call.most_values:
                        break
            except BaseException as error:
                fault = self._fault(error, len(copiers))
                return {"fault": fault, **self._origin_of(error), "printed": printed.text()}
        return {"values": list(counts.items()), "printed": printed.text()}

    def _seeded_for(self, call: Call, inputs: Inputs) -> Generators:
        """Seed every source of randomness, and return those that arguments draw from."""
        seeds = random.Random(json.dumps([self._seed, call.inputs]))
        entropy.start_case(seeds)
        if not inputs.is_random:
            return Generators(None, None)  # making them takes longer than many a call
        rng = np.random.default_rng(seeds.getrandbits(128))
        return Generators(rng, random.Random(seeds.getrandbits(128)))

    def replies(self, calls: Sequence[Call]) -> list[Reply]:
        """Make the calls in this very process, and return what a worker's judge would receive."""
        with np.errstate(all="ignore"):
            messages = [self.call(call) for call in calls]
        return [reply_of(json.loads(json.dumps(m)), c) for m, c in zip(messages, calls)]

    def _origin_of(self, error: BaseException) -> dict[str, Any]:
        """The fields of a `Fault` about the last line of the student's code in the traceback."""
        for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
            if frame.f_code.co_filename in self._lines:
                return {
                    "line": line or 0,
                    "function": frame.f_code.co_name,
                    "uses_reset_pair": bool(pairs_from_reset(error, self._lines)),
                }
        return {}

    def _fault(self, error: BaseException, n_arguments: int) -> list[str]:
        text = describe(error, self._lines, self._failures)
        in_the_call_itself = error.__traceback__ and error.__traceback__.tb_next is None
        if isinstance(error, TypeError) and in_the_call_itself:
            text += f"\nKeep the skeleton's signature: it is called with {n_arguments} arguments."
        return ["raised", text, type(error).__name__]
