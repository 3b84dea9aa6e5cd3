"""From an export to a full out folder."""

from __future__ import annotations

from contextlib import closing
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from rlgrade.catalog import load_assignment
from rlgrade.classroom.examiner import Examiner, Job
from rlgrade.classroom.fingerprint import tests_fingerprint
from rlgrade.classroom.gradebook import read_gradebook
from rlgrade.classroom.layouts import read_roster
from rlgrade.classroom.matching import match_students
from rlgrade.classroom.pool import Death, run_jobs, usable_cores
from rlgrade.classroom.publish import publish
from rlgrade.classroom.record import OutFolder, Record
from rlgrade.classroom.roster import Layout, submitters_of
from rlgrade.classroom.standings import Standings
from rlgrade.classroom.storage import open_storage
from rlgrade.faults import SetupError
from rlgrade.grading.assignment import Gradable, Options
from rlgrade.grading.results import fault_results
from rlgrade.settings import LatePenalty, Settings, load_settings
from rlgrade.terminal import progress
from rlgrade_course import NAMES


@dataclass(frozen=True)
class Request:
    """The command's arguments. The paths are resolved."""

    assignment: str
    export: Path
    out: Path
    settings: Path | None
    seed: int | None
    gradebook: Path | None
    gradebook_column: str | None
    due: datetime | None
    layout: Layout | None
    jobs: int | None
    unconfined: bool

    @property
    def staff_files(self) -> list[Path]:
        return [path for path in (self.settings, self.gradebook) if path]


def grade_class(request: Request) -> tuple[Standings, int]:
    """Also gives the number of results that were kept from an earlier run."""
    if request.out.is_relative_to(request.export):
        raise SetupError("--out lies inside the export. Choose a folder beside it.")
    assignment = load_assignment(request.assignment)
    out = OutFolder(request.out)
    record = _plan(request, assignment, out.record())
    with out.held():
        out.overrides()  # a damaged file is to be found before the long wait
        _take_over(out, record)
        skip = [request.export, request.out, *request.staff_files]
        examiner = Examiner(
            record.assignment,
            record.options,
            request.export,
            out,
            tests_fingerprint(assignment, record.options, skip),
            request.unconfined,
            request.staff_files,
        )
        kept = _grade_all(record, examiner, request.jobs or usable_cores())
        record.finished = True
        out.save_record(record)
        return publish(record, out), kept


def _rules(
    request: Request, settings: Settings, earlier: Record | None
) -> tuple[Options, LatePenalty | None, datetime | None]:
    """What is not given again stays as it was: a forgotten option must not change grades."""
    options, penalty, due = settings.options(), settings.late_penalty, request.due
    if earlier:
        if not request.settings:
            options, penalty = earlier.options, earlier.late_penalty
        elif "seed" not in settings.model_fields_set:
            options = replace(options, seed=earlier.options.seed)
        due = due or (earlier.due if penalty else None)
    if request.seed is not None:
        options = replace(options, seed=request.seed)
    if due and not penalty:
        raise SetupError("--due needs --settings with a [late_penalty].")
    return options, penalty, due


def _plan(request: Request, assignment: Gradable, earlier: Record | None) -> Record:
    if earlier and earlier.title != assignment.name:
        raise SetupError(
            f"{request.out} holds the grades of {earlier.title}. Choose another folder for "
            f"{assignment.name}."
        )
    settings = load_settings(request.settings) if request.settings else Settings()
    options, penalty, due = _rules(request, settings, earlier)
    if request.gradebook_column and not request.gradebook:
        raise SetupError("--gradebook-column needs --gradebook.")
    skip = [
        path.relative_to(request.export).as_posix()
        for path in request.staff_files
        if path.is_relative_to(request.export)
    ]
    roster = read_roster(open_storage(request.export), assignment.name, request.layout, skip)
    if settings.submissions_per_day:
        roster.notices.append("submissions_per_day was NOT applied: all work here is graded.")
    gradebook = None
    if request.gradebook:
        gradebook = read_gradebook(request.gradebook, assignment.name, request.gradebook_column)
        match_students(roster, gradebook)
    is_built_in = request.assignment in NAMES
    return Record(
        request.assignment if is_built_in else str(Path(request.assignment).resolve()),
        assignment.name,
        str(request.export),
        [*map(str, request.staff_files)],
        options,
        assignment.points(options),
        assignment.says,
        roster,
        gradebook,
        penalty,
        due,
    )


def _take_over(out: OutFolder, record: Record) -> None:
    """Removes what an earlier run wrote and this one will not, so that none of it is stale."""
    if earlier := out.record():
        for key, submission in earlier.roster.submissions.items():
            if not (key in record.roster.submissions and record.roster.submissions[key].parts):
                out.result_path(submission).unlink(missing_ok=True)
        if earlier.gradebook and not record.gradebook:
            record.roster.notices.append(
                f"{earlier.gradebook.file_name} is from an earlier run, and was NOT updated: "
                "add --gradebook."
            )
    out.save_record(record)


def _grade_all(record: Record, examiner: Examiner, processes: int) -> int:
    authors = record.roster.authors()
    jobs = [
        Job(submission, submitters_of(authors[key]))
        for key, submission in record.roster.submissions.items()
        if submission.parts
    ]
    kept = 0
    with (
        progress("Grading", len(jobs)) as advance,
        closing(run_jobs(examiner, jobs, processes)) as outcomes,
    ):
        for job, outcome in outcomes:
            if isinstance(outcome, Death):
                reason = f"The process that was grading it died (exit code {outcome.exit_code})."
                fault_results(reason).write(examiner.out.result_path(job.submission))
            kept += outcome is True
            advance()
    return kept
