"""From an export to a full out folder."""

from __future__ import annotations

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from rlgrade.classroom.exports.joining import joined
from rlgrade.classroom.exports.matching import match_students, take_times
from rlgrade.classroom.exports.platforms import PLATFORMS
from rlgrade.classroom.exports.storage import open_storage
from rlgrade.classroom.grading.agreement import check_agreement
from rlgrade.classroom.grading.examiner import Examiner
from rlgrade.classroom.grading.jobs import Job, finish, jobs_of
from rlgrade.classroom.grading.regrading import settle_edition, version_notices
from rlgrade.classroom.grading.request import Request, planned_record
from rlgrade.classroom.likeness.comparing import compare, earlier_work
from rlgrade.classroom.marking.rubrics import rubric_notices, rubrics_of
from rlgrade.classroom.pages.publish import check_outputs, publish
from rlgrade.classroom.pages.questions import quoted_from_master
from rlgrade.classroom.roster.members import enrol_members, leave_out_staff
from rlgrade.classroom.roster.students import ClassSubmission
from rlgrade.classroom.scores.moves import moves_between, published_scores
from rlgrade.classroom.scores.standings import Standings, standings_of
from rlgrade.classroom.scores.zones import check_offset_is_enough, move_extensions
from rlgrade.classroom.store.assessments import drop_tries, stored_tries
from rlgrade.classroom.store.folder import OutFolder
from rlgrade.classroom.store.kept_work import keep_work
from rlgrade.classroom.store.migration.first_run import recover_copies, take_missed_times
from rlgrade.classroom.store.record import Published, Record
from rlgrade.faults import SetupError
from rlgrade.fingerprint import installed_version
from rlgrade.judge.grader import Grader
from rlgrade.judge.results import fault_results
from rlgrade.pool import Death, run_jobs, usable_cores
from rlgrade.rules import load_rules
from rlgrade.terminal import progress


@dataclass
class ClassRun:
    """What came of a run."""

    standings: Standings
    # How many stored results stood.
    kept: int
    # A line for each score that has moved. None if the folder had no scores before.
    moves: list[str] | None


def grade_class(request: Request) -> ClassRun:
    """Takes in an export, grades what has no result that stands, and writes the outputs."""
    if request.out.is_relative_to(request.export):
        raise SetupError("--out lies inside the export. Choose a folder beside it.")
    rules = load_rules(request.assignment, request.settings, request.seed)
    out = OutFolder(request.out)
    with out.held():
        # Whatever can stop the run is found before the long wait, and before any grade changes.
        earlier = out.record()
        overrides = out.overrides()
        before = _scores_before(earlier, out)
        record = planned_record(request, rules, earlier)
        record.published = before
        record.questions, handed_out = quoted_from_master(rules.assignment, record.settings)
        record.rubrics = rubrics_of(rules.assignment, record, earlier, overrides)
        record.comparison.handed_out = handed_out
        earlier_years = earlier_work(record)
        known = list(earlier.roster.submissions.values()) if earlier else []
        _check_folder(record, out, earlier)
        check_agreement(record, rules, known)
        _take_in(record, known, out)
        if record.gradebook and request.gradebook:
            take_times(record.roster, record.gradebook, record.export)
        elif earlier:
            take_missed_times(record, earlier)
        settle_edition(record, earlier, rules.assignment, out, request.regrade)
        extensions = {key: each.extension for key, each in overrides.items()}
        check_offset_is_enough(record, dict.fromkeys(record.roster.students) | extensions)
        examiner = Examiner(
            record.assignment, record.settings, out, request.unconfined, record.secrets
        )
        pricer = Grader(rules.assignment, record.settings, None)  # it is given no upload
        jobs = jobs_of(record, pricer, request, out)
        if any(job.needs_the_work for job in jobs):
            examiner.check_confinement()
        for job in (job for job in jobs if not (job.is_graded or job.is_assessed)):
            drop_tries(job.submission, out)  # so that a killed --regrade resumes as one
        record.roster.notices += move_extensions(overrides, record)
        if have_moved := overrides != out.overrides():
            out.save_overrides(overrides)
        if have_moved or not all(job.is_graded and job.has_extract for job in jobs):
            out.save_record(record)  # as unfinished
        _grade_all(jobs, pricer, examiner, request.jobs or usable_cores())
        standings = standings_of(record, out)
        compare(record, standings.rows, earlier_years, out)
        record.roster.notices += version_notices(record, standings.rows, installed_version())
        record.roster.notices += rubric_notices(record, earlier, standings.rows)
        standings = publish(standings, out)
    moves = moves_between(before, published_scores(standings.rows)) if before else None
    return ClassRun(standings, sum(job.is_graded for job in jobs), moves)


def _scores_before(earlier: Record | None, out: OutFolder) -> dict[str, Published]:
    """The scores that staff last saw. The record keeps them through a run that is killed."""
    if not earlier:
        return {}
    if earlier.published is None:
        return published_scores(standings_of(earlier, out).rows)
    return earlier.published


def _check_folder(record: Record, out: OutFolder, earlier: Record | None) -> None:
    check_outputs(record, out)
    if not earlier and any(out.results.glob("*")):
        raise SetupError(
            f"{out.results} is not from rlgrade class, or its class.json is gone. Move it away, or "
            "choose another folder."
        )


def _take_in(record: Record, known: list[ClassSubmission], out: OutFolder) -> None:
    """Copies the export's work into the folder, and adds what earlier exports brought."""
    storage, exported = open_storage(Path(record.export)), list(record.roster.submissions.values())
    for submission in exported:
        submission.export = record.export
        keep_work(submission, storage, out)
    layout = record.roster.layout
    PLATFORMS[layout].identify(exported, [each for each in known if each.layout == layout])
    recover_copies(record, known, out)
    record.roster = joined(known, record.roster)
    leave_out_staff(record.roster, record.github_roster)
    systems = {each.layout for each in record.roster.submissions.values()} - {"plain"}
    if record.gradebook:
        match_students(record.roster, record.gradebook)
    elif len(systems) > 1:
        raise SetupError(
            f"The exports are {' and '.join(map(str.capitalize, sorted(systems)))} "
            "ones, whose ids differ. Add --gradebook to match them, or choose another folder."
        )
    else:
        enrol_members(record.roster, record.github_roster)


def _grade_all(jobs: list[Job], pricer: Grader, examiner: Examiner, processes: int) -> None:
    """Gives each job a result: from its stored assessment if it can, or else by running it."""
    to_do, out = [job for job in jobs if job.needs_the_work], examiner.out
    timed_out = []
    for job in (job for job in jobs if job.is_assessed):
        if not (tries := stored_tries(job.submission, out)):
            to_do.append(job._replace(is_assessed=False))
        elif second_try := finish(job, tries, pricer, out):
            timed_out.append(second_try)
    timed_out += _grade("Grading", to_do, examiner, processes)
    _grade("Repeating timeouts, one at a time", timed_out, examiner, 1)


def _grade(label: str, jobs: list[Job], examiner: Examiner, processes: int) -> list[Job]:
    """Runs jobs in a pool, and returns the jobs of the second tries that they need."""
    if not jobs:
        return []
    again = []
    with (
        progress(label, len(jobs)) as advance,
        closing(run_jobs(examiner, jobs, processes)) as outcomes,
    ):
        for job, outcome in outcomes:
            if isinstance(outcome, Job):
                again.append(outcome)
            elif isinstance(outcome, Death) and not job.is_graded:
                reason = f"The process that was grading it died (exit code {outcome.exit_code})."
                fault_results(reason).write(examiner.out.result_path(job.submission))
            advance()
    return again
