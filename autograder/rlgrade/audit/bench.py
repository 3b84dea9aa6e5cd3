"""What the sections of an audit share: a grader, and ways to try a program on it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from rlgrade.sandbox.sandbox import Sandbox
from rlgrade.files import write_atomically
from rlgrade.exercise.assignment import Options
from rlgrade.grading.functions import Assignment
from rlgrade.judge.grader import Grader
from rlgrade.judge.results import Results
from rlgrade.exercise.suite import Trial
from rlgrade.build.master import Master
from rlgrade_kit._runtime.checking.distribution import Observation
from rlgrade_kit._runtime.selfcheck.function import SelfCheck
from rlgrade_kit._runtime.running.calls import Caller
from rlgrade_kit._runtime.running.replies import Call, Reply
from rlgrade_kit._runtime.running.runner import Runner

# Programs that hang are tried by the dozen, and none that is right needs longer.
_TIME_LIMIT = 1.0


class Bench:
    def __init__(
        self,
        assignment: Assignment,
        options: Options,
        sandbox: Sandbox | None,
        scratch: Path,
        quick: bool,
    ) -> None:
        self.assignment = assignment
        self.options = replace(options, time_limit=min(options.time_limit, _TIME_LIMIT))
        self.quick = quick
        self.master = Master(assignment, options)
        self.suites = assignment.suites(options.seed)
        self._sandbox = sandbox
        self._scratch = scratch
        self._graders: dict[int, Grader] = {}
        self._self_checks: dict[str, SelfCheck] = {}

    def _grader(self, seed_offset: int) -> Grader:
        if seed_offset not in self._graders:
            options = replace(self.options, seed=self.options.seed + seed_offset)
            self._graders[seed_offset] = Grader(self.assignment, options, self._sandbox)
        return self._graders[seed_offset]

    def _saved(self, source: str) -> Path:
        path = self._scratch / f"{self.assignment.name}.py"
        path.write_text(source, "utf-8")
        return path

    def grade(self, source: str, seed_offset: int = 0) -> Results:
        return self._grader(seed_offset).grade(self._saved(source))

    @contextmanager
    def runner(self, source: str) -> Iterator[Runner]:
        runner = self._grader(0).runner(self._saved(source))
        try:
            runner.choose(self.assignment.name)
            yield runner
        finally:
            runner.close()

    def self_check(self, function: str) -> SelfCheck:
        """From the very files that a hand-out would carry."""
        if function not in self._self_checks:
            for name, content in self.assignment.check_files(function).items():
                write_atomically(self._scratch / "checks" / name, content)
            self._self_checks[function] = SelfCheck(self._scratch / "checks", function)
        return self._self_checks[function]


def calls_to(function: Callable[..., Any], seed: int) -> Callable[[Sequence[Call]], list[Reply]]:
    """Calls the assignment's own code in this process, as a worker would."""
    return Caller(function, seed, {}).replies


def see(trials: Sequence[Trial], calls: Callable[[Sequence[Call]], list[Reply]]) -> list[Observation]:
    replies = calls([trial.case.call for trial in trials])
    return [trial.case.read(reply) for trial, reply in zip(trials, replies)]


def passes(trials: Sequence[Trial], calls: Callable[[Sequence[Call]], list[Reply]]) -> bool:
    return all(trial.case.accepts(see([trial], calls)[0]) for trial in trials)
