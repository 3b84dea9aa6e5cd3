"""From an upload to its results."""

from __future__ import annotations

import contextlib
import importlib
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rlgrade.sandbox.policy import Policy
from rlgrade.sandbox.sandbox import Sandbox
from rlgrade.faults import GraderFault, SetupError
from rlgrade.exercise.assignment import Gradable, Marks, Options
from rlgrade.judge.digest import graded_with
from rlgrade_kit._runtime.loading.sources import read_sources
from rlgrade_kit._runtime.loading.submission import PACKAGES
from rlgrade_kit._runtime.loading.upload import Refusal
from rlgrade_kit._runtime.running.local import LocalWorker
from rlgrade_kit._runtime.running.runner import Channel, Runner

if TYPE_CHECKING:
    from rlgrade.judge.results import Results, Verdict


class Grader:
    """Grades any number of submissions, one at a time. With no `sandbox`, they are trusted.

    Student code is tried against `secrets` (reading) and `outputs` (writing) before it runs.
    """

    def __init__(
        self,
        assignment: Gradable,
        options: Options,
        sandbox: Sandbox | None,
        secrets: Sequence[Path] = (),
        outputs: Sequence[Path] = (),
    ) -> None:
        self.assignment = assignment
        self.options = options
        self.marker = assignment.marker(options)
        self._sandbox = sandbox
        self._policy = Policy(
            [*PACKAGES, *options.packages],
            options.memory_mb,
            [assignment.folder, *secrets],
            outputs,
        )

    def check_confinement(self) -> None:
        """Raises GraderFault now if no submission could be run on this machine."""
        if self._sandbox:
            self._sandbox.start(self._policy).close()

    def runner(self, submission: Path) -> Runner:
        """Raises Refusal. The caller is to `choose` first, and to `close` it."""
        names = self.assignment.names
        start: Callable[[], Channel] = partial(LocalWorker, self.options.memory_mb)
        if self._sandbox:
            start = partial(self._sandbox.start, self._policy)
        sources = read_sources(submission, names)
        return Runner(start, sources, names, self.options.packages, self.options.time_limit)

    def grade(self, submission: Path, submitters: Sequence[str] = ()) -> Results:
        """Never raises: a failure of the grader is a verdict."""
        ahead = threading.Thread(target=self._work_ahead)
        try:
            marks, opening, verdict, extra = self._mark(submission, submitters, ahead.start)
            from rlgrade.judge.results import results_of

            extra["graded_with"] = graded_with(self.options)
            return results_of(marks, opening, verdict, self.options.visibility, **extra)
        except Exception as error:
            from rlgrade.judge.results import fault_results

            is_foreseen = isinstance(error, (GraderFault, SetupError))
            return fault_results(str(error) if is_foreseen else traceback.format_exc())
        finally:
            if ahead.is_alive():
                ahead.join()

    def _work_ahead(self) -> None:
        """What will be needed later is got ready while the judge waits for the worker."""
        with contextlib.suppress(Exception):  # it is raised again where it is needed
            self.marker.prepare()
            importlib.import_module("rlgrade.judge.results")

    def _mark(
        self, submission: Path, submitters: Sequence[str], work_ahead: Callable[[], None]
    ) -> tuple[Marks, list[str], Verdict, dict[str, Any]]:
        deadline = time.monotonic() + self.options.deadline
        runner = None
        try:
            runner = self.runner(submission)
            if self._sandbox:
                _ = self._policy.request  # its many system calls would crawl beside a busy thread
            work_ahead()
            runner.choose(self.assignment.name)
            marks = self.marker.mark(runner, deadline, submitters)
            paths, notes = runner.account()
        except Refusal as refusal:
            return self.marker.nothing(f"Not graded. {refusal}"), [str(refusal)], "refused", {}
        finally:
            if runner:
                runner.close()
        warnings = self._sandbox.warnings if self._sandbox else []
        return marks, [f"Graded {' and '.join(paths)}.", *notes], "graded", {"warnings": warnings}
