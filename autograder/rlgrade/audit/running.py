"""Doing an audit's jobs on all the cores, and keeping their outcomes in the cache."""

from __future__ import annotations

import gc
import pickle
import tempfile
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rlgrade import cache
from rlgrade.audit.bench import Bench, Job
from rlgrade.exercise.assignment import Assignment
from rlgrade.faults import GraderFault, SetupError
from rlgrade.pool import Death, run_jobs, usable_cores
from rlgrade.rules import reopened
from rlgrade.sandbox.sandbox import Sandbox
from rlgrade.settings import Settings

# A job, and the key of its outcome in the cache.
_Keyed = tuple[str, Job]


@dataclass
class Auditor:
    """What an audit was asked for. Entered in a process of the pool, it does jobs there."""

    # The assignment, as `reopened` takes it.
    source: str
    settings: Settings
    quick: bool
    sampler_runs: int
    unconfined: bool

    @contextmanager
    def bench(self, assignment: Assignment) -> Iterator[Bench]:
        with ExitStack() as stack:
            sandbox = None if self.unconfined else stack.enter_context(Sandbox())
            scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            yield Bench(assignment, self.settings, sandbox, scratch, self.quick, self.sampler_runs)

    def outcomes(self, bench: Bench, jobs: list[Job]) -> Generator[Any, None, None]:
        """Yield the jobs' outcomes in order. Only those that the cache lacks are worked out."""
        options = self.settings, bench.points, self.quick, self.sampler_runs, self.unconfined
        common = cache.key_for(bench.assignment, *options)
        keys = [ascii([common, f.__module__, f.__name__, arguments]) for f, arguments in jobs]
        done = {key: stored for key in keys if (stored := cache.load("audit", key))}
        missing = [(key, job) for key, job in dict(zip(keys, jobs)).items() if key not in done]
        with closing(run_jobs(self, missing, usable_cores())) as finished:
            for key in keys:
                while key not in done:
                    (other, _), outcome = next(finished)
                    if isinstance(outcome, Death):
                        raise GraderFault(
                            f"A process of the audit ended with status {outcome.exit_code}."
                        )
                    if isinstance(outcome, Exception):
                        raise outcome
                    done[other] = outcome
                yield pickle.loads(done[key])

    def __enter__(self) -> Callable[[_Keyed], bytes | Exception]:
        gc.set_threshold(100_000)  # the models' runs are many small objects, and make few cycles
        self._open = ExitStack()
        self._bench = self._open.enter_context(self.bench(reopened(self.source).assignment))
        return self._do

    def __exit__(self, *_: object) -> None:
        self._open.close()

    def _do(self, keyed: _Keyed) -> bytes | Exception:
        """The job's outcome, pickled, or the failure that the command is to report."""
        key, job = keyed
        self._bench.may_be_disturbed = False
        try:
            outcome = pickle.dumps(self._bench.do(job))
        except (GraderFault, SetupError) as error:
            return error
        if not self._bench.may_be_disturbed:
            cache.store("audit", key, outcome)
        return outcome
