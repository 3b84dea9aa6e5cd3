"""From an export to a full out folder."""

from __future__ import annotations

import re
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from rlgrade.build.equations import for_script
from rlgrade.build.master import Master
from rlgrade.classroom.agreement import check_agreement
from rlgrade.classroom.copies import Work, copies_among
from rlgrade.classroom.examiner import Examiner, Job
from rlgrade.classroom.extracts import definitions_in, stored_extract
from rlgrade.classroom.github import leave_out_staff
from rlgrade.classroom.joining import joined, recover_work
from rlgrade.classroom.kept_work import code_digest, keep_work
from rlgrade.classroom.layouts import read_roster
from rlgrade.classroom.likeness import phrases_of
from rlgrade.classroom.matching import match_students
from rlgrade.classroom.moodle import take_missed_times, take_times
from rlgrade.classroom.moves import moves_between, published_scores
from rlgrade.classroom.people import tell_apart
from rlgrade.classroom.publish import check_outputs, publish
from rlgrade.classroom.record import Copy, OutFolder, Published, Question, Record
from rlgrade.classroom.regrading import jobs_of, settle_edition, version_notices
from rlgrade.classroom.request import Request, planned_record
from rlgrade.classroom.roster import Submission
from rlgrade.classroom.row import Row
from rlgrade.classroom.standings import Standings, standings_of
from rlgrade.classroom.storage import open_storage
from rlgrade.classroom.zones import check_offset_is_enough, move_extensions
from rlgrade.exercise.assignment import Assignment
from rlgrade.faults import SetupError
from rlgrade.fingerprint import installed_version
from rlgrade.judge.results import Results, fault_results
from rlgrade.pool import Death, run_jobs, usable_cores
from rlgrade.rules import load_rules
from rlgrade.settings import Settings
from rlgrade.terminal import progress


@dataclass
class Run:
    """What came of a run."""

    standings: Standings
    # How many stored results stood.
    kept: int
    # A line for each score that has moved. None if the folder had no scores before.
    moves: list[str] | None


def grade_class(request: Request) -> Run:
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
        record.questions, handed_out = _from_the_master(rules.assignment, record.settings)
        known = list(earlier.roster.submissions.values()) if earlier else []
        _check_folder(record, out, earlier)
        check_agreement(record, rules, known)
        _take_in(record, known, out)
        if (book := record.gradebook) and book.system == "moodle":
            if request.gradebook:
                take_times(record.roster, book, record.export)
            elif earlier and earlier.is_from_an_older_release:
                take_missed_times(record.roster, book, {each.key for each in known})
        settle_edition(record, earlier, rules.assignment, out, request.regrade)
        extensions = {key: each.extension for key, each in overrides.items()}
        check_offset_is_enough(record, dict.fromkeys(record.roster.students) | extensions)
        examiner = Examiner(
            record.assignment, record.settings, out, request.unconfined, record.secrets
        )
        examiner.check_confinement()
        record.roster.notices += move_extensions(overrides, record)
        if overrides != out.overrides():
            out.save_overrides(overrides, record)
        out.save_record(record)
        installed = installed_version()
        jobs = jobs_of(record, out, installed)
        _grade_all(jobs, examiner, request.jobs or usable_cores())
        rows = standings_of(record, out).rows
        record.copies = _copies(record, rows, handed_out, out)
        record.roster.notices += version_notices(record, rows, installed)
        standings = publish(record, out)
    moves = moves_between(before, published_scores(standings.rows)) if before else None
    return Run(standings, sum(job.is_graded for job in jobs), moves)


def _scores_before(earlier: Record | None, out: OutFolder) -> dict[str, Published]:
    """Those that staff last saw. They are kept through a run that is killed."""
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


def _take_in(record: Record, known: list[Submission], out: OutFolder) -> None:
    """Copies the export's work into the folder, and adds what earlier exports brought."""
    storage, exported = open_storage(Path(record.export)), list(record.roster.submissions.values())
    for submission in exported:
        submission.export = record.export
        keep_work(submission, storage, out)
    tell_apart(exported, known)
    if waiting := [each for each in known if each.is_only_in_export]:
        recover_work(waiting, _what_is_left(waiting[0], record.title, out))
        recover_work(waiting, exported)
        # Gradescope's and Canvas's names have a number that changes with each upload.
        if any(each.work and each.layout not in ("gradescope", "canvas") for each in waiting):
            record.roster.notices.append(
                "This folder had no copy of the work, so its results were matched to the export "
                "by the files' names. If any of those files has been replaced, add --regrade."
            )
    record.roster = joined(known, record.roster)
    leave_out_staff(record.roster, record.github_roster)
    for submission in record.roster.submissions.values():
        submission.code = submission.code or code_digest(submission, out)
    systems = {each.layout for each in record.roster.submissions.values()} - {"plain"}
    if record.gradebook:
        match_students(record.roster, record.gradebook)
    elif len(systems) > 1:
        raise SetupError(
            f"The exports are {' and '.join(map(str.capitalize, sorted(systems)))} "
            "ones, whose ids differ. Add --gradebook to match them, or choose another folder."
        )
    else:
        listed = [member.student for member in record.github_roster if not member.is_staff]
        for student in [*listed, *record.roster.in_classroom50]:
            record.roster.students.setdefault(student.key, student)


def _what_is_left(uncopied: Submission, title: str, out: OutFolder) -> list[Submission]:
    """What is now at the path of the export that a folder of format version 1 was made from."""
    path, found = Path(uncopied.export), []
    with suppress(SetupError, FileNotFoundError):
        storage = open_storage(path)
        found = list(read_roster(storage, title, uncopied.layout).submissions.values())
        for submission in found:
            keep_work(submission, storage, out)
    return found


def _grade_all(jobs: list[Job], examiner: Examiner, processes: int) -> None:
    """Work that ran out of time is tried again when nothing else is being graded."""
    to_do = [
        job for job in jobs if not (job.is_graded and stored_extract(job.submission, examiner.out))
    ]
    timed_out = _grade("Grading", to_do, examiner, processes)
    _grade("Repeating timeouts, one at a time", timed_out, examiner, 1)


def _grade(label: str, jobs: list[Job], examiner: Examiner, processes: int) -> list[Job]:
    """Returns the jobs that need a second try."""
    if not jobs:
        return []
    again = []
    with (
        progress(label, len(jobs)) as advance,
        closing(run_jobs(examiner, jobs, processes)) as outcomes,
    ):
        for job, outcome in outcomes:
            if isinstance(outcome, Results):
                again.append(job._replace(first_try=outcome))
            elif isinstance(outcome, Death) and not job.is_graded:
                reason = f"The process that was grading it died (exit code {outcome.exit_code})."
                fault_results(reason).write(examiner.out.result_path(job.submission))
            advance()
    return again


def _from_the_master(assignment: Assignment, settings: Settings) -> tuple[dict[str, Question], str]:
    """The questions, and the code that students were given. Grading needs no master."""
    texts, answers, code = {}, {}, ""
    with suppress(SetupError):
        master = Master(assignment, settings)
        texts, answers, code = master.questions, master.model_answers, master.handed_out_code
    questions = {
        x.name: Question(
            _unmarked(texts.get(x.name, "")), x.is_marked_by_hand, answers.get(x.name, "")
        )
        for x in assignment.exercises
        if x.is_quoted
    }
    return questions, code


def _unmarked(markdown: str) -> str:
    """Plain text: without LaTeX, or the signs for headings, options and bold type."""
    text = re.sub(r"(?m)^#+ +(.*)\n+|^- \*\*(\w)\*\* ", r"\1\2: ", for_script(markdown))
    return re.sub(r"\*\*(\S.*?)\*\*", r"\1", text)


def _copies(record: Record, rows: list[Row], handed_out: str, out: OutFolder) -> list[Copy]:
    """Among the submissions that count. What the hand-out holds is nobody's own."""
    given = phrases_of(definitions_in(handed_out))
    works = {}
    for outcome in (row.outcome for row in rows):
        if outcome.submission and (extract := stored_extract(outcome.submission, out)):
            own = np.setdiff1d(phrases_of(extract.definitions), given, assume_unique=True)
            bugs = {n: bug for n, bug in outcome.behaviours.items() if n not in record.questions}
            works[outcome.submission.key] = Work(own, bugs)
    # A student who has changed groups may have a hand in both.
    authors = {key: {each.key for each in own} for key, own in record.roster.authors().items()}
    copies = copies_among(works)
    return [x for x in copies if not set.intersection(*(authors[key] for key in x.submissions))]
