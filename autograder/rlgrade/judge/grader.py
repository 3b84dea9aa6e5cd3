"""The grader: from an upload to its results."""

from __future__ import annotations

import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from rlgrade.cache import cache_folder, key_for
from rlgrade.exercise.assignment import Assignment
from rlgrade.exercise.base import Assessed, Entry, ExerciseResult, Sitting
from rlgrade.exercise.sections import given_imports, given_modules
from rlgrade.faults import GraderFault, SetupError
from rlgrade.judge.assessment import Assessment
from rlgrade.judge.digest import graded_with
from rlgrade.judge.results import Results, fault_results, results_of
from rlgrade.sandbox.policy import WorkerPolicy
from rlgrade.sandbox.sandbox import Sandbox
from rlgrade.settings import Settings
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
        self.costs = assignment.costs(settings)
        self._seed = f"{assignment.name}/{settings.seed}"
        self._markers = {
            each.name: each.marker(self._seed, assignment.mistakes_of(each))
            for each in assignment.exercises
        }
        # The modules that an upload is given if it lacks them: their text, by path.
        self.supplied = given_modules(assignment.sections)
        self._given_imports = given_imports(assignment.sections)
        self.adapters = assignment.adapters
        self._sandbox = sandbox
        self._exercises = {each.name: each for each in assignment.exercises}
        self._policy = WorkerPolicy(
            [*PACKAGES, *settings.packages],
            settings.memory_mb,
            [*assignment.own_paths, cache_folder(), *secrets],
            [cache_folder() / "entry", *outputs],
        )

    def keep_cases(self) -> None:
        """Take the cases from the cache, or else make them all now and store them there.

        The assignment must be as `load_assignment` gave it, since its files are the key.
        """
        key = key_for(self.assignment, self._seed)
        for exercise in self.assignment.exercises:
            exercise.keep_cases(self._seed, f"{key}/{exercise.name}")

    def grade(self, submission: Path, submitters: Sequence[str] = ()) -> Results:
        """The results of an upload. It never raises: a failure of the grader is a verdict."""
        return self.results(self.assess(submission, submitters))

    def assess(self, submission: Path, submitters: Sequence[str] = ()) -> Assessment:
        """Run an upload, and return all that it showed. This is the slow half of `grade`."""
        runner = None
        try:
            runner = self.runner(submission)
            assessment = self._assessment_of(self._sit(runner, submission, submitters))
        except Refusal as refusal:
            assessment = self.refused(refusal)
        except (GraderFault, SetupError) as error:
            assessment = Assessment("fault", [str(error)])
        except Exception:
            assessment = Assessment("fault", [traceback.format_exc()])
        assessment.timed_out = bool(runner and runner.has_timed_out)
        return assessment

    def refused(self, refusal: Refusal) -> Assessment:
        """The assessment of an upload that cannot be graded."""
        found = {}
        for name, result in self._blank().items():
            result.refuse(f"Not graded. {refusal}")
            found[name] = result.assessed()
        return Assessment("refused", [str(refusal)], found)

    def results(self, assessment: Assessment) -> Results:
        """Put this grader's points and costs on an assessment. No student code is run."""
        if assessment.verdict == "fault":
            results = fault_results(*assessment.notes)
        else:
            results = self._priced(assessment)
        if assessment.verdict == "graded":
            results.extra_data["warnings"] = list(assessment.warnings)
        if assessment.timed_out:
            results.extra_data["timed_out"] = True
        return results

    def _priced(self, assessment: Assessment) -> Results:
        found, lines, bonus = assessment.exercises, assessment.notes, self.settings.bonus
        entries = {name: self.entries(name, each) for name, each in found.items()}
        if bonus and assessment.verdict == "graded":
            lines = [*lines, f"Bonus, on top of full marks: {', '.join(bonus)}."]
        results = results_of(entries, lines, assessment.verdict, self.settings.visibility)
        results.extra_data["graded_with"] = graded_with(self.settings)
        if obstacles := {name: each.obstacle for name, each in found.items() if each.obstacle}:
            results.extra_data["obstacles"] = obstacles
        if bonus:
            results.extra_data["bonus"] = list(bonus)
        return results

    def entries(self, name: str, found: Assessed) -> list[Entry]:
        """One exercise's entries, with their points."""
        return self._exercises[name].priced(found, self.points[name], self.costs)

    def sit(self, submission: Path, submitters: Sequence[str] = ()) -> Sitting:
        """Run an upload through all the rounds. Raises Refusal if it holds nothing to grade."""
        return self._sit(self.runner(submission), submission, submitters)

    def _sit(self, runner: Runner, submission: Path, submitters: Sequence[str]) -> Sitting:
        deadline, assignment = time.monotonic() + self.settings.deadline, self.assignment
        sitting = Sitting(
            submission,
            runner,
            submitters,
            may_show_hidden=self.settings.visibility != "visible",
            prerequisites=assignment.prerequisites,
            sections=assignment.sections,
            results=self._blank(),
        )
        with closing(runner):  # this worker never sees a hidden case
            runner.choose(assignment.name)
            for result in _in_turn(sitting, deadline):
                result.run_public(sitting)
        with closing(runner):  # and no text from this one is shown before grades are published
            for result in _in_turn(sitting, deadline):
                result.run_twins()
            for result in _in_turn(sitting, deadline):
                result.run_hidden()
        return sitting

    def _assessment_of(self, sitting: Sitting) -> Assessment:
        paths, notes = sitting.runner.files_and_notes()
        notes += dict.fromkeys(note for each in sitting.results.values() for note in each.notes)
        found = {name: result.assessed() for name, result in sitting.results.items()}
        warnings = [*(self._sandbox.warnings if self._sandbox else []), *sitting.warnings]
        return Assessment("graded", [f"Graded {' and '.join(paths)}.", *notes], found, warnings)

    def runner(self, submission: Path) -> Runner:
        """A runner for an upload, which the caller is to `close`. Raises Refusal."""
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
        packages, adapters = list(settings.packages), self.adapters
        return Runner(
            start, sources, names, packages, settings.time_limit, adapters, self._given_imports
        )

    def check_confinement(self) -> None:
        """Raise GraderFault now if no submission could be run on this machine."""
        if self._sandbox:
            self._sandbox.start(self._policy).close()

    def _blank(self) -> dict[str, ExerciseResult]:
        return {name: marker() for name, marker in self._markers.items()}


def _in_turn(sitting: Sitting, deadline: float) -> Iterator[ExerciseResult]:
    """Yield each result after those that it builds on, with a share of the time that is left."""
    names = sorted(sitting.results, key=lambda name: len(sitting.prerequisites[name]))
    for done, name in enumerate(names):
        now = time.monotonic()
        sitting.runner.until = now + (deadline - now) / min(len(names) - done + 1, _MOST_SHARES)
        yield sitting.results[name]
