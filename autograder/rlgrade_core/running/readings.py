"""Trying the readings of an upload on the public cases, and keeping the first that passes.

That gives nothing away: the student could have done the same with the self-check.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from rlgrade_core.cases.distribution import Observation
from rlgrade_core.running.runner import Runner

T = TypeVar("T")


class Merit(NamedTuple):
    """How well one reading did on the public cases. More is better."""

    is_right: bool
    n_passed: int
    n_answered: int


def merit_of(passed: Sequence[bool], seen: Sequence[Observation], is_loaded: bool) -> Merit:
    """The merit of a reading that `passed` these cases, and was `seen` to do this on them."""
    return Merit(is_loaded and all(passed), sum(passed), sum(not each.fault for each in seen))


def try_readings(
    runner: Runner, name: str, attempt: Callable[[], T], merit: Callable[[T], Merit]
) -> T:
    """The attempt of the first reading that is right, or else of the best, which is left loaded.

    `attempt` is to load `name` and call it.
    """
    unusual = set(filter(runner.is_unusual, runner.taken)) - {name}
    # A file that has beaten the likeliest one before is probably the finished one.
    winners = {
        runner.taken[each].path
        for each in unusual
        if runner.taken[each].path != runner.readings[each][0].path
    }
    readings = sorted(runner.readings[name], key=lambda r: (r.runs_all, r.path not in winners))
    queue, until = [each._replace(borrows=bool(unusual)) for each in readings], runner.until
    tried = []
    while queue:
        reading = runner.taken[name] = queue.pop(0)
        outcome = attempt()
        if unusual.isdisjoint(runner.loaded.uses):
            reading = runner.taken[name] = reading._replace(borrows=False)
        achieved = merit(outcome)
        tried.append((achieved, reading, outcome, runner.loaded))
        if len(tried) == 1:
            # The obvious reading may use all of the time; the rest leave some for the feedback.
            runner.until = (time.monotonic() + until) / 2
        if achieved.is_right or time.monotonic() > runner.until:
            break
        if reading.borrows:
            queue.insert(0, reading._replace(borrows=False))
        if runner.loaded.could_wait and not reading.is_patient:
            queue.append(reading._replace(is_patient=True))
    runner.until = until
    _, best, outcome, loaded = max(tried, key=lambda each: each[0])
    runner.settle(name, best, loaded)
    return outcome
