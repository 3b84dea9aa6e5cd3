"""Doing a build's slow work on all the cores: the proof, and each exercise's self-check."""

from __future__ import annotations

import gc
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass

from rlgrade.build.handout import exercise_checks, has_cached_checks
from rlgrade.build.proof import prove_master
from rlgrade.exercise.assignment import Assignment
from rlgrade.faults import GraderFault, SetupError
from rlgrade.interfaces.function import Exercise
from rlgrade.pool import run_jobs, usable_cores
from rlgrade.rules import reopened
from rlgrade.settings import Settings

# The job that is no exercise's. With fewer self-checks to make, a pool is not worth starting.
_PROOF, _LEAST_FOR_A_POOL = "", 3


def prepare(
    assignment: Assignment,
    source: str,
    settings: Settings,
    advance: Callable[[], None],
) -> None:
    """Prove the master, and put each exercise's self-check into the cache.

    By `source`, other processes find the assignment. `advance` is called for each self-check.
    """
    functions = (each for each in assignment.exercises if isinstance(each, Exercise))
    missing = [each.name for each in functions if not has_cached_checks(assignment, each)]
    done = set()
    if len(missing) >= _LEAST_FOR_A_POOL and usable_cores() > 1:
        jobs = [_PROOF, *reversed(missing)]  # later exercises tend to take longer
        with closing(run_jobs(_Builder(source, settings), jobs, usable_cores())) as finished:
            for job, outcome in finished:
                if isinstance(outcome, Exception):
                    raise outcome
                if outcome is None:  # the job of a process that has died is done again below
                    done.add(job)
                    if job != _PROOF:
                        advance()
    if _PROOF not in done:
        prove_master(assignment, settings)
    for exercise in assignment.exercises:
        if exercise.name not in done:
            exercise_checks(assignment, exercise)
            advance()


@dataclass
class _Builder:
    """Entered in a process of the pool, it does jobs there. A failure is returned."""

    source: str
    settings: Settings

    def __enter__(self) -> Callable[[str], Exception | None]:
        gc.set_threshold(100_000)  # nearly all that is made is kept, so collecting frees little
        self._assignment = reopened(self.source).assignment
        return self._do

    def __exit__(self, *_: object) -> None:
        pass

    def _do(self, job: str) -> Exception | None:
        assignment = self._assignment
        try:
            if job == _PROOF:
                prove_master(assignment, self.settings)
            else:
                exercise_checks(assignment, assignment.exercises[assignment.names.index(job)])
        except (GraderFault, SetupError) as error:
            return error
        return None
