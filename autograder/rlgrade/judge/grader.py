"""The grader: from an upload to its results."""

from __future__ import annotations

import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from rlgrade.exercise.assignment import Assignment
from rlgrade.exercise.base import ExerciseResult, Sitting
from rlgrade.exercise.sections import given_modules
from rlgrade.faults import GraderFault, SetupError
from rlgrade.judge.digest import graded_with
from rlgrade.judge.results import Results, Verdict, fault_results, results_of
from rlgrade.sandbox.policy import Policy
from rlgrade.sandbox.sandbox import Sandbox
from rlgrade.settings import Settings
from rlgrade_core.replies import Stopped
from rlgrade_core.running.runner import Channel, Runner
from rlgrade_core.upload.files import Refusal
from rlgrade_core.upload.sources import Cell, module_stem, read_sources
from rlgrade_core.upload.submission import PACKAGES

# Most exercises take no time, so one that is slow but right may have more than an equal share.
_MOST_SHARES = 6


class Grader:
    """Grades any number of submissions, one at a time. With no `sandbox`, they are trusted.

    Student code is tried against `secrets` (reading) and `outputs` (writing) before it runs.
    """

    def __init__(
        self,
        assignment: Assignment,
        settings: Settings,
        sandbox: Sandbox | None,
        secrets: Sequence[Path] = (),
        outputs: Sequence[Path] = (),
    ) -> None:
        if assignment.marked_by_hand == assignment.names:
            raise SetupError(f"{assignment.name} needs an exercise that the autograder scores.")
        self.assignment = assignment
        self.settings = settings
        self.points = assignment.points(settings)
        self._costs = assignment.costs(settings)
        seed = f"{assignment.name}/{settings.seed}"
        self._markers = {
            each.name: each.marker(seed, assignment.mistakes_of(each))
            for each in assignment.exercises
        }
        # The modules that an upload is given if it lacks them: their text, by path.
        self.supplied = given_modules(assignment.sections)
        self._sandbox = sandbox
        self._has_timed_out = False
        self._policy = Policy(
            [*PACKAGES, *settings.packages],
            settings.memory_mb,
            [*assignment.own_paths, *secrets],
            outputs,
        )

    def sit(self, submission: Path, submitters: Sequence[str] = ()) -> Sitting:
        """The whole of grading. Raises Refusal if the upload holds nothing to grade."""
        deadline = time.monotonic() + self.settings.deadline
        runner = self.runner(submission)
        may_show_hidden = self.settings.visibility != "visible"
        prerequisites = self.assignment.prerequisites
        sitting = Sitting(
            submission, runner, submitters, may_show_hidden, prerequisites, self._blank()
        )
        sitting.costs, sitting.sections = self._costs, self.assignment.sections
        with closing(runner):  # this worker never sees a hidden case
            runner.choose(self.assignment.name)
            for result in _in_turn(sitting, deadline):
                result.run_public(sitting)
        with closing(runner):  # and no text from this one is shown before grades are published
            for result in _in_turn(sitting, deadline):
                result.run_twins(sitting)
            for result in _in_turn(sitting, deadline):
                result.run_hidden(sitting)
        return sitting

    def grade(self, submission: Path, submitters: Sequence[str] = ()) -> Results:
        """Never raises: a failure of the grader is a verdict."""
        self._has_timed_out = False
        results = self._grade(submission, submitters)
        if self._has_timed_out:
            results.extra_data["timed_out"] = True
        return results

    def _grade(self, submission: Path, submitters: Sequence[str]) -> Results:
        try:
            sitting = self.sit(submission, submitters)
            paths, notes = sitting.runner.account()
            notes += dict.fromkeys(note for each in sitting.results.values() for note in each.notes)
            results = self._results(
                sitting.results, [f"Graded {' and '.join(paths)}.", *notes], "graded"
            )
        except Refusal as refusal:
            return self.refused(refusal)
        except Exception as error:
            is_foreseen = isinstance(error, (GraderFault, SetupError))
            return fault_results(str(error) if is_foreseen else traceback.format_exc())
        confinement = self._sandbox.warnings if self._sandbox else []
        results.extra_data["warnings"] = [*confinement, *sitting.warnings]
        return results

    def refused(self, refusal: Refusal) -> Results:
        blank = self._blank()
        for result in blank.values():
            result.refuse(f"Not graded. {refusal}")
        return self._results(blank, [str(refusal)], "refused")

    def runner(self, submission: Path) -> Runner:
        """Raises Refusal. The caller is to `choose` first, and to `close` it."""
        names, settings = self.assignment.names, self.settings
        if self._sandbox:
            start: Callable[[], Channel] = partial(self._sandbox.start, self._policy)
        else:
            from rlgrade_core.running.local import LocalWorker

            start = partial(LocalWorker, settings.memory_mb)
        sources = read_sources(submission, names)
        uploaded = [f"/{module_stem(path)}" for path in sources.files]
        for path, text in self.supplied.items():
            # A module of the student's own also stands in for a package of that name.
            stems = (f"/{module_stem(path)}", f"/{path.partition('/')[0]}")
            if not any(each.endswith(stems) for each in uploaded):
                sources.files[path] = [Cell(0, text)]

        def start_watched() -> Channel:
            return _Watched(start(), self._note_timeout)

        return Runner(start_watched, sources, names, list(settings.packages), settings.time_limit)

    def _note_timeout(self) -> None:
        self._has_timed_out = True

    def check_confinement(self) -> None:
        """Raises GraderFault now if no submission could be run on this machine."""
        if self._sandbox:
            self._sandbox.start(self._policy).close()

    def _blank(self) -> dict[str, ExerciseResult]:
        return {name: marker() for name, marker in self._markers.items()}

    def _results(
        self, found: dict[str, ExerciseResult], lines: list[str], verdict: Verdict
    ) -> Results:
        entries = {name: result.entries(self.points[name]) for name, result in found.items()}
        bonus = self.settings.bonus
        if bonus and verdict == "graded":
            lines = [*lines, f"Bonus, on top of full marks: {', '.join(bonus)}."]
        results = results_of(entries, lines, verdict, self.settings.visibility)
        results.extra_data["graded_with"] = graded_with(self.settings)
        if obstacles := {name: each.obstacle for name, each in found.items() if each.obstacle}:
            results.extra_data["obstacles"] = obstacles
        if bonus:
            results.extra_data["bonus"] = list(bonus)
        return results


class _Watched:
    """A worker's channel that reports each time that the worker is stopped for taking too long."""

    def __init__(self, channel: Channel, on_timeout: Callable[[], None]) -> None:
        self._channel = channel
        self._on_timeout = on_timeout

    def allow(self, seconds: float) -> None:
        self._channel.allow(seconds)

    def send(self, line: bytes, until: float) -> None:
        with self._watching():
            self._channel.send(line, until)

    def receive(self, until: float) -> bytes:
        with self._watching():
            return self._channel.receive(until)

    def close(self) -> None:
        self._channel.close()

    @contextmanager
    def _watching(self) -> Iterator[None]:
        try:
            yield
        except Stopped as stopped:
            if stopped.fault.kind in ("timeout", "deadline"):
                self._on_timeout()
            raise


def _in_turn(sitting: Sitting, deadline: float) -> Iterator[ExerciseResult]:
    """Each after those that it builds on, with a share of the time that is left."""
    names = sorted(sitting.results, key=lambda name: len(sitting.prerequisites[name]))
    for done, name in enumerate(names):
        now = time.monotonic()
        sitting.runner.until = now + (deadline - now) / min(len(names) - done + 1, _MOST_SHARES)
        yield sitting.results[name]
