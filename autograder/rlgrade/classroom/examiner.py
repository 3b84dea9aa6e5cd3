"""What one pool process does: grade submission after submission, and store each result."""

from __future__ import annotations

import traceback
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from rlgrade.classroom.extracts import extract_of, save_extract, stored_extract
from rlgrade.classroom.fingerprint import result_fingerprint
from rlgrade.classroom.kept_work import kept_upload
from rlgrade.classroom.record import OutFolder
from rlgrade.classroom.roster import Submission
from rlgrade.faults import GraderFault, SetupError
from rlgrade.files import is_disk_full
from rlgrade.judge.grader import Grader
from rlgrade.judge.results import Results, fault_results
from rlgrade.rules import reopened
from rlgrade.sandbox.sandbox import Sandbox
from rlgrade.settings import Settings
from rlgrade_kit._runtime.loading.upload import Refusal


class Job(NamedTuple):
    submission: Submission
    submitters: list[str]


@dataclass
class Examiner:
    """Entered, it gives a function that does a job and tells whether the old result stood."""

    assignment: str
    settings: Settings
    out: OutFolder
    tests: str
    unconfined: bool
    secrets: list[Path]

    def __enter__(self) -> Callable[[Job], bool]:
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

    def _examine(self, job: Job) -> bool:
        results = self._new_results(job)
        if results is None:
            return True
        results.write(self.out.result_path(job.submission))
        if results.verdict == "fault":
            # If it was the sandbox that broke, the next submission must not get it.
            self._open.close()
            vars(self).pop("grader", None)
        return False

    def _extract(self, submission: Submission, upload: Path) -> None:
        assignment = self.grader.assignment
        extract = extract_of(upload, assignment.names, assignment.marked_by_hand)
        save_extract(extract, submission, self.out)

    def _new_results(self, job: Job) -> Results | None:
        try:
            with kept_upload(job.submission, self.out) as upload:
                fingerprint = result_fingerprint(self.tests, upload, job.submitters)
                known = self.out.result(job.submission)
                if known and known.extra_data.get("fingerprint") == fingerprint:
                    if not stored_extract(job.submission, self.out):
                        self._extract(job.submission, upload)
                    return None
                self._extract(job.submission, upload)
                results = self.grader.grade(upload, job.submitters)
        except Refusal as refusal:
            return self.grader.refused(refusal)
        except (GraderFault, SetupError, OSError) as error:
            if is_disk_full(error):
                raise
            return fault_results(str(error))
        except Exception:
            return fault_results(traceback.format_exc())
        if results.verdict != "fault":
            results.extra_data["fingerprint"] = fingerprint
        return results
