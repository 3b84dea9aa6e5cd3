"""What one pool process does: grade submission after submission, and store each result."""

from __future__ import annotations

import traceback
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from rlgrade.classroom.grading.jobs import Job, finish
from rlgrade.classroom.store.extracts import extract_of, save_extract
from rlgrade.classroom.store.folder import OutFolder
from rlgrade.classroom.store.kept_work import kept_upload
from rlgrade.faults import GraderFault, SetupError
from rlgrade.files import is_disk_full
from rlgrade.judge.assessment import Assessment
from rlgrade.judge.grader import Grader
from rlgrade.rules import reopened
from rlgrade.sandbox.sandbox import Sandbox
from rlgrade.settings import Settings
from rlgrade_core.upload.files import Refusal


@dataclass
class Examiner:
    """A pool's worker. Entering it gives a function that does a job and stores the result.

    That function returns the job of a second try, if the work needs one.
    """

    assignment: str
    settings: Settings
    out: OutFolder
    unconfined: bool
    secrets: list[Path]

    def __enter__(self) -> Callable[[Job], Job | None]:
        self._open = ExitStack()
        return self._examine

    def __exit__(self, *_: object) -> None:
        self._open.close()

    @cached_property
    def _pricer(self) -> Grader:
        """A grader that is given no upload, and so works even if no sandbox can be started."""
        return Grader(reopened(self.assignment).assignment, self.settings, None)

    @cached_property
    def grader(self) -> Grader:
        sandbox = None if self.unconfined else self._open.enter_context(Sandbox())
        secrets, outputs = [self.out.path, *self.secrets], [self.out.grades]
        grader = Grader(self._pricer.assignment, self.settings, sandbox, secrets, outputs)
        grader.keep_cases()
        return grader

    def check_confinement(self) -> None:
        """Raises GraderFault if this machine cannot confine student code."""
        trial = replace(self)  # this one is yet to be sent to other processes
        with trial:
            trial.grader.check_confinement()

    def _examine(self, job: Job) -> Job | None:
        assessment = self._assess(job)
        if not assessment or job.is_graded:
            return None
        tries = [job.first_try, assessment] if job.first_try else [assessment]
        second_try = finish(job, tries, self._pricer, self.out)
        if assessment.verdict == "fault":
            # If it was the sandbox that broke, the next submission must not get it.
            self._open.close()
            vars(self).pop("grader", None)
        return second_try

    def _assess(self, job: Job) -> Assessment | None:
        """Stores the work's extract and, unless its result stands, runs it."""
        try:
            with kept_upload(job.submission, self.out) as upload:
                assignment = self.grader.assignment
                extract = extract_of(upload, assignment.names, assignment.marked_by_hand)
                save_extract(extract, job.submission, self.out)
                if job.is_graded:
                    return None
                return self.grader.assess(upload, job.stamp["submitters"])
        except Refusal as refusal:
            return self._pricer.refused(refusal)
        except (GraderFault, SetupError, OSError) as error:
            if is_disk_full(error):
                raise
            return Assessment("fault", [str(error)])
        except Exception:
            return Assessment("fault", [traceback.format_exc()])
