"""What a run has to do for each submission, and how its tries become its result."""

from __future__ import annotations

import hashlib
from typing import NamedTuple

from rlgrade.classroom.grading.request import Request
from rlgrade.classroom.roster.students import ClassSubmission, submitters_of
from rlgrade.classroom.store.assessments import has_tries, save_tries
from rlgrade.classroom.store.extracts import stored_extract
from rlgrade.classroom.store.folder import OutFolder
from rlgrade.classroom.store.record import Record
from rlgrade.fingerprint import installed_version, software_digest
from rlgrade.judge.assessment import Assessment
from rlgrade.judge.grader import Grader
from rlgrade.judge.results import Results, Stamp

# The settings that are only arithmetic on an assessment.
_PRICES = ("points", "costs", "bonus")


class Job(NamedTuple):
    """A submission to grade, and the stamp that its result is to have."""

    submission: ClassSubmission
    stamp: Stamp
    # The digest of all that an assessment depends on, beside the work and its submitters.
    basis: str
    # Whether its stored result stands, and whether the folder has its extract.
    is_graded: bool
    has_extract: bool
    # Whether it needs only points put on its stored assessment.
    is_assessed: bool
    # The assessment of a first try, in which it lost points and ran out of time.
    first_try: Assessment | None = None

    @property
    def needs_the_work(self) -> bool:
        """Whether the work has to be unpacked, to be run or for its extract."""
        return not (self.has_extract and (self.is_graded or self.is_assessed))


def jobs_of(record: Record, grader: Grader, request: Request, out: OutFolder) -> list[Job]:
    """A job for each submission of which the folder has a copy."""
    jobs, authors, installed = [], record.roster.authors(), installed_version()
    basis = _basis(record, grader, installed, request.unconfined)
    for key, submission in record.roster.submissions.items():
        if not submission.parts or submission.is_only_in_export:
            continue
        submitters = submitters_of(authors[key])
        stamp = Stamp(
            edition=record.edition.number,
            graded_by=installed,
            work=submission.work,
            submitters=submitters,
        )
        is_graded = _stands(submission, stamp, record, out)
        has_extract = stored_extract(submission, out) is not None
        may_reuse = has_extract and not (is_graded or request.regrade)
        is_assessed = may_reuse and has_tries(submission, basis, submitters, out)
        jobs.append(Job(submission, stamp, basis, is_graded, has_extract, is_assessed))
    return jobs


def _basis(record: Record, grader: Grader, installed: str, unconfined: bool) -> str:
    settings = {k: v for k, v in record.settings.of_the_tests().items() if k not in _PRICES}
    assignment = grader.assignment
    exercises = [assignment.name, assignment.names, assignment.marked_by_hand, grader.supplied]
    software = [installed, software_digest(), unconfined]
    basis = [software, exercises, record.edition.own_exercises, settings]
    return hashlib.sha256(ascii(basis).encode()).hexdigest()


def _stands(submission: ClassSubmission, now: Stamp, record: Record, out: OutFolder) -> bool:
    """Whether the stored result is of the same work and edition, whichever version graded it."""
    results = out.result(submission)
    if not (results and (then := record.stamp_of(submission, results))):
        return False
    if _checks_an_id(results) and sorted(then["submitters"]) != sorted(now["submitters"]):
        return False
    return then["edition"] == now["edition"] and then["work"] in ("", now["work"])


def _checks_an_id(results: Results) -> bool:
    """Whether a result has a worksheet's student_id, which is all that submitters are used for."""
    return any("student_id" in test.extra_data for test in results.tests)


def finish(job: Job, tries: list[Assessment], grader: Grader, out: OutFolder) -> Job | None:
    """Stores the result of the better try, or else returns the job of a second one.

    Work gets a second try if it lost points and ran out of time, as the machine may have been busy.
    """
    priced = [grader.results(each) for each in tries]
    results = priced[-1]
    if len(tries) == 1 and tries[0].timed_out and not _has_full_marks(results):
        return job._replace(first_try=tries[0], is_assessed=False)
    if results.verdict != "fault":
        results = max(reversed(priced), key=lambda each: each.score)
        results.extra_data["stamp"] = job.stamp
        if job.submission.work and not job.is_assessed:
            whose = job.stamp["submitters"] if any(map(_checks_an_id, priced)) else None
            save_tries(tries, job.submission, job.basis, whose, out)
    results.write(out.result_path(job.submission))
    return None


def _has_full_marks(results: Results) -> bool:
    return results.verdict == "graded" and all(x.score >= x.max_score for x in results.tests)
