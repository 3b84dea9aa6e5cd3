"""What the sections of an audit share: a grader, and ways to try a program on it."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from rlgrade.build.master import Master
from rlgrade.exercise.assignment import Assignment
from rlgrade.exercise.sections import given_modules
from rlgrade.exercise.suite import Suite
from rlgrade.files import write_atomically
from rlgrade.interfaces.function import Exercise
from rlgrade.judge.grader import Grader
from rlgrade.judge.results import Results
from rlgrade.sandbox.sandbox import Sandbox
from rlgrade.settings import Settings
from rlgrade_core.cases.case import Calls, Case, observe
from rlgrade_core.running.runner import Runner
from rlgrade_core.selfcheck.function import FunctionCheck
from rlgrade_core.selfcheck.verdict import Verdict
from rlgrade_core.worker.calls import Caller

T = TypeVar("T")
# Programs that hang are tried by the dozen, and none that is right needs longer.
_TIME_LIMIT = 1.0


class Bench:
    """An assignment under audit, and how hard it is to be tried."""

    def __init__(
        self,
        assignment: Assignment,
        settings: Settings,
        sandbox: Sandbox | None,
        scratch: Path,
        quick: bool,
        sampler_runs: int,
    ) -> None:
        self.assignment, self.quick, self.sampler_runs = assignment, quick, sampler_runs
        self.settings = replace(settings, time_limit=min(settings.time_limit, _TIME_LIMIT))
        self.points = assignment.autograded_points(settings)
        self.master = Master(assignment, settings)
        self.functions = {each.name: each for each in self.of_kind(Exercise)}
        self.suites = self.suites_for(0)
        self._sandbox = sandbox
        self._scratch = scratch
        self._graders: dict[int, Grader] = {}
        self._checks: dict[str, FunctionCheck] = {}

    @property
    def folders(self) -> dict[Path, Sequence[str]]:
        """Where the samples and equivalents are, and of which exercises."""
        sections = (each for each in self.assignment.sections if each.is_for_students)
        return {each.path.parent: each.exercises for each in sections if each.exercises}

    def of_kind(self, interface: type[T]) -> list[T]:
        return [each for each in self.assignment.exercises if isinstance(each, interface)]

    def suites_for(self, seed_offset: int) -> dict[str, Suite]:
        seed = f"{self.assignment.name}/{self.settings.seed + seed_offset}"
        return {name: Suite(each, seed) for name, each in self.functions.items()}

    def grader(self, seed_offset: int = 0) -> Grader:
        if seed_offset not in self._graders:
            settings = replace(self.settings, seed=self.settings.seed + seed_offset)
            grader = self._graders[seed_offset] = Grader(self.assignment, settings, self._sandbox)
            grader.supplied = given_modules(self.assignment.sections, solved=True)
        return self._graders[seed_offset]

    def _saved(self, source: str) -> Path:
        path = self._scratch / f"{self.assignment.name}.py"
        path.write_text(source, "utf-8")
        return path

    def grade(self, source: str, seed_offset: int = 0) -> Results:
        return self.grader(seed_offset).grade(self._saved(source))

    @contextmanager
    def runner(self, source: str) -> Iterator[Runner]:
        with closing(self.grader().runner(self._saved(source))) as runner:
            runner.choose(self.assignment.name)
            yield runner

    def self_check(self, name: str, calls: Calls) -> Verdict:
        """From the very files that a hand-out would carry."""
        if name not in self._checks:
            function = self.functions[name]
            files = function.check_files(self.assignment.mistakes_of(function))
            for file, content in files.items():
                write_atomically(self._scratch / file, content)
            data = json.loads(files[f"{name}.json"])
            self._checks[name] = FunctionCheck(name, data, self._scratch)
        check = self._checks[name]
        return check.verdict(observe(check.cases, calls), calls)


def calls_to(function: Callable[..., Any], seed: int, is_driven: bool = False) -> Calls:
    """Calls the assignment's own code in this process, as a worker would."""
    return Caller(function, seed, {}, is_driven=is_driven).replies


def passes(cases: Sequence[Case], calls: Calls) -> bool:
    return all(case.accepts(observe([case], calls)[0]) for case in cases)
