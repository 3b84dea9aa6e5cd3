"""One round of calls to a student's function."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from rlgrade_core.cases.case import Case, observe
from rlgrade_core.cases.distribution import Observation
from rlgrade_core.replies import Fault
from rlgrade_core.running.runner import Helper, Runner
from rlgrade_core.values.outputs import entries_of
from rlgrade_core.values.structure import Structure

Failure = tuple[Case, Observation]


@dataclass(frozen=True)
class Attempt:
    """Cases, and what the function did on each."""

    cases: Sequence[Case] = ()
    seen: Sequence[Observation] = ()
    # Why the function could not even be loaded.
    fault: Fault | None = None
    # The exercises for which a stand-in was called.
    helped_by: Sequence[str] = ()
    # False if all of the cases only inherit a fault from an earlier round.
    was_run: bool = True

    @property
    def trials(self) -> list[tuple[Case, Observation]]:
        return list(zip(self.cases, self.seen))

    @property
    def made_trials(self) -> list[tuple[Case, Observation]]:
        """The trials that were run. Those after a fault that ends the worker were not."""
        fatal = [i for i, each in enumerate(self.seen) if each.was_fatal]
        return self.trials[: fatal[0] + 1 if fatal else None] if self.was_run else []

    @cached_property
    def passed(self) -> list[bool]:
        return [case.accepts(seen) for case, seen in zip(self.cases, self.seen)]

    @property
    def failures(self) -> list[Failure]:
        return [(c, seen) for c, seen, ok in zip(self.cases, self.seen, self.passed) if not ok]

    @property
    def was_fatal(self) -> bool:
        return any(each.was_fatal for each in self.seen)

    @property
    def shows_work(self) -> bool:
        """Whether the function does more than hand back zeros or an argument."""
        if self.fault:
            return self.fault.kind not in ("unwritten", "missing")
        return any(
            (seen.fault and not seen.is_unwritten) or case.has_telling_answer(seen)
            for case, seen in zip(self.cases, self.seen)
        )

    @property
    def behaviour(self) -> str:
        """A digest that is the same for two functions that answer alike, to four digits."""
        summary: list[object] = []
        for case, seen, passed in zip(self.cases, self.seen, self.passed):
            if seen.fault:
                summary.append((seen.fault.kind, seen.fault.exception))
            elif passed or case.repeats > 1:
                summary.append(passed)
            else:
                entries = entries_of(seen.answers[0][0])
                summary.append([x and f"{round(x, 6) + 0.0:.4g}" for x in entries])
                summary += [x.outline for x in seen.answers[0][0] if isinstance(x, Structure)]
        return hashlib.sha256(repr(summary).encode()).hexdigest()[:12]


def attempt(
    runner: Runner, name: str, cases: Sequence[Case], seed: int, helpers: Mapping[str, Helper]
) -> Attempt:
    """Run a function on cases, with stand-ins or without, whichever passes more.

    The function is left loaded in that way.
    """

    def run(helpers: Mapping[str, Helper]) -> Attempt:
        if fault := runner.load(name, seed, helpers).fault:
            return Attempt(cases, [Observation([], fault)] * len(cases), fault)
        return Attempt(cases, observe(cases, runner.call), None, sorted(runner.helpers_asked))

    helped = run(helpers)
    is_own_safe = all(helpers[each].may_call_own for each in helped.helped_by)
    if all(helped.passed) or not helped.helped_by or not is_own_safe:
        return helped
    # The function may have been written to make up for the other's mistake.
    alone = run({})
    if sum(alone.passed) > sum(helped.passed):
        return alone
    runner.load(name, seed, helpers)
    return helped
