"""What the experiments of an audit share: a grader, and ways to try a program on it."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from rlgrade.audit.measurement import Measurement
from rlgrade.build.handout import exercise_checks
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
from rlgrade_core.feedback.explain import Explainer
from rlgrade_core.running.runner import Runner
from rlgrade_core.selfcheck.advice import StoredAdviser
from rlgrade_core.selfcheck.function import FunctionCheck
from rlgrade_core.selfcheck.verdict import Verdict
from rlgrade_core.worker.calls import Caller

T = TypeVar("T")
# Programs that hang are tried by the dozen, and none that is right needs longer.
_TIME_LIMIT = 1.0

# A function of some module, and the arguments that it is called with after the bench. Any process
# may do a job, and its outcome is cached by their reprs, so the arguments are plain data.
Job = tuple[Callable[..., Any], tuple[Any, ...]]


class Experiment(NamedTuple):
    """One part of an audit: independent jobs, and what is made of their outcomes."""

    # What the progress bar says.
    label: str
    jobs: Sequence[Job]
    conclude: Callable[[list[Any]], Iterable[Measurement]]


class Bench:
    """An assignment under audit, and how hard it is to be tried. Each process has its own."""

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
        self.functions = {each.name: each for each in self.of_kind(Exercise)}
        # Set when the grader fails or stops a program, which a busy machine may bring about.
        self.may_be_disturbed = False
        self._sandbox = sandbox
        self._scratch = scratch
        self._suites: dict[tuple[str, int], Suite] = {}
        self._graders: dict[int, Grader] = {}
        self._checks: dict[str, FunctionCheck] = {}

    def do(self, job: Job) -> Any:
        function, arguments = job
        return function(self, *arguments)

    @property
    def folders(self) -> dict[Path, Sequence[str]]:
        """The folders that may hold samples and equivalents, each with its exercises."""
        sections = (each for each in self.assignment.sections if each.is_for_students)
        return {each.path.parent: each.exercises for each in sections if each.exercises}

    def of_kind(self, interface: type[T]) -> list[T]:
        """The exercises that have this interface."""
        return [each for each in self.assignment.exercises if isinstance(each, interface)]

    def suite(self, name: str, seed_offset: int = 0) -> Suite:
        """The cases of a function, as the grader of that seed draws them."""
        if (name, seed_offset) not in self._suites:
            seed = f"{self.assignment.name}/{self.settings.seed + seed_offset}"
            self._suites[name, seed_offset] = Suite(self.functions[name], seed)
        return self._suites[name, seed_offset]

    def grader(self, seed_offset: int = 0) -> Grader:
        if seed_offset not in self._graders:
            settings = replace(self.settings, seed=self.settings.seed + seed_offset)
            grader = self._graders[seed_offset] = Grader(self.assignment, settings, self._sandbox)
            grader.supplied = self._solution_modules
        return self._graders[seed_offset]

    @cached_property
    def _solution_modules(self) -> dict[str, str]:
        return given_modules(self.assignment.sections, solved=True)

    def _saved(self, source: str) -> Path:
        path = self._scratch / f"{self.assignment.name}.py"
        path.write_text(source, "utf-8")
        return path

    def grade(self, source: str, seed_offset: int = 0) -> Results:
        results = self.grader(seed_offset).grade(self._saved(source))
        if results.verdict == "fault" or results.extra_data.get("timed_out"):
            self.may_be_disturbed = True
        return results

    @contextmanager
    def runner(self, source: str) -> Iterator[Runner]:
        """A worker with this program. Calling it is cheaper than a grade, which also diagnoses."""
        with closing(self.grader().runner(self._saved(source))) as runner:
            runner.choose(self.assignment.name)
            yield runner

    def self_check(self, name: str, calls: Calls) -> Verdict:
        """What the self-check says of a function, from the very files that a hand-out carries."""
        check = self._check(name)
        return check.verdict(observe(check.cases, calls), calls)

    def offers_alternatives(self, name: str, calls: Calls) -> bool:
        """Whether the self-check gives its names as alternatives, of which only one need hold."""
        check = self._check(name)
        adviser = StoredAdviser(check.advice_file, check.cases, self.functions[name].outputs)
        seen = observe(check.cases, calls)
        return Explainer(name, check.cases, seen, adviser, calls).finding.are_alternatives

    def _check(self, name: str) -> FunctionCheck:
        if name not in self._checks:
            files = exercise_checks(self.assignment, self.functions[name])
            for file, content in files.items():
                write_atomically(self._scratch / file, content)
            data = json.loads(files[f"{name}.json"])
            self._checks[name] = FunctionCheck(name, data, self._scratch)
        return self._checks[name]


def calls_to(function: Callable[..., Any], seed: int, is_driven: bool = False) -> Calls:
    """Calls of the assignment's own code in this process, made as a worker would make them."""
    return Caller(function, seed, {}, is_driven=is_driven).replies


def passes(cases: Iterable[Case], calls: Calls) -> bool:
    """Whether a function is right on all the cases. It stops at the first that it fails."""
    return all(case.accepts(observe([case], calls)[0]) for case in cases)


def unseen_cases(suite: Suite) -> list[Case]:
    """The cases that depend on the seed: the twins and the hidden ones."""
    return [*suite.twins, *(case for group in suite.hidden for case in group)]
