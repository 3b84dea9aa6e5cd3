"""What one pool process does: grade submission after submission, and store each result."""

from __future__ import annotations

import traceback
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from rlgrade.classroom.roster.students import ClassSubmission
from rlgrade.classroom.store.extracts import extract_of, save_extract
from rlgrade.classroom.store.folder import OutFolder
from rlgrade.classroom.store.kept_work import kept_upload
from rlgrade.faults import GraderFault, SetupError
from rlgrade.files import is_disk_full
from rlgrade.judge.grader import Grader
from rlgrade.judge.results import Results, Stamp, fault_results
from rlgrade.rules import reopened
from rlgrade.sandbox.sandbox import Sandbox
from rlgrade.settings import Settings
from rlgrade_core.upload.files import Refusal


class Job(NamedTuple):
    """A submission to grade, and the stamp that its result is to have."""

    submission: ClassSubmission
    stamp: Stamp
    # Whether its stored result stands, so that only its extract is to be made.
    is_graded: bool = False
    # The result of a first try, in which it lost points and ran out of time.
    first_try: Results | None = None


@dataclass
class Examiner:
    """Entered, it gives a function that does a job and stores the result.

    The result of a first try that ran out of time is not stored but returned, to be tried again.
    """

    assignment: str
    settings: Settings
    out: OutFolder
    unconfined: bool
    secrets: list[Path]

    def __enter__(self) -> Callable[[Job], Results | None]:
        self._open = ExitStack()
        return self._examine

    def __exit__(self, *_: object) -> None:
        self._open.close()

    @cached_property
    def grader(self) -> Grader:
        sandbox = None if self.unconfined else self._open.enter_context(Sandbox())
        secrets = [self.out.path, *self.secrets]
        return Grader(
            reopened(self.assignment).assignment,
            self.settings,
            sandbox,
            secrets,
            [self.out.grades],
        )

    def check_confinement(self) -> None:
        """Raises GraderFault once, rather than for each submission."""
        trial = replace(self)  # this one is yet to be sent to other processes
        with trial:
            trial.grader.check_confinement()

    def _examine(self, job: Job) -> Results | None:
        results = self._new_results(job)
        if results is None:
            return None
        if results.verdict == "fault":
            # If it was the sandbox that broke, the next submission must not get it.
            self._open.close()
            vars(self).pop("grader", None)
        else:
            results.extra_data["stamp"] = job.stamp
        if job.first_try:
            if results.verdict != "fault" and job.first_try.score > results.score:
                results = job.first_try
        elif results.extra_data.get("timed_out") and not _has_full_marks(results):
            return results
        if not job.is_graded:
            results.write(self.out.result_path(job.submission))
        return None

    def _new_results(self, job: Job) -> Results | None:
        try:
            with kept_upload(job.submission, self.out) as upload:
                assignment = self.grader.assignment
                extract = extract_of(upload, assignment.names, assignment.marked_by_hand)
                save_extract(extract, job.submission, self.out)
                if job.is_graded:
                    return None
                return self.grader.grade(upload, job.stamp["submitters"])
        except Refusal as refusal:
            return self.grader.results(self.grader.refused(refusal))
        except (GraderFault, SetupError, OSError) as error:
            if is_disk_full(error):
                raise
            return fault_results(str(error))
        except Exception:
            return fault_results(traceback.format_exc())


def _has_full_marks(results: Results) -> bool:
    return results.verdict == "graded" and all(x.score >= x.max_score for x in results.tests)
