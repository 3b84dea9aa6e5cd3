"""From an export to a full out folder."""

from __future__ import annotations

import re
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

import numpy as np

from rlgrade.build.equations import for_script
from rlgrade.build.master import Master
from rlgrade.classroom.agreement import check_agreement
from rlgrade.classroom.copies import Work, copies_among
from rlgrade.classroom.examiner import Examiner, Job
from rlgrade.classroom.extracts import definitions_in, stored_extract
from rlgrade.classroom.fingerprint import tests_fingerprint
from rlgrade.classroom.github import read_members
from rlgrade.classroom.gradebook import Gradebook, read_gradebook
from rlgrade.classroom.joining import joined, recover_work
from rlgrade.classroom.kept_work import keep_work
from rlgrade.classroom.layouts import read_roster
from rlgrade.classroom.likeness import phrases_of
from rlgrade.classroom.matching import match_students, take_times
from rlgrade.classroom.people import tell_apart
from rlgrade.classroom.pool import Death, run_jobs, usable_cores
from rlgrade.classroom.publish import check_outputs, publish
from rlgrade.classroom.record import Copy, OutFolder, Question, Record
from rlgrade.classroom.roster import Layout, Submission, submitters_of
from rlgrade.classroom.standings import Standings, standings_of
from rlgrade.classroom.storage import open_storage
from rlgrade.exercise.assignment import Assignment
from rlgrade.faults import SetupError
from rlgrade.judge.digest import graded_with
from rlgrade.judge.results import fault_results, printable
from rlgrade.rules import Rules, load_rules
from rlgrade.settings import Settings
from rlgrade.terminal import progress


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
    roster: Path | None
    jobs: int | None
    unconfined: bool


def grade_class(request: Request) -> tuple[Standings, int]:
    """Also gives the number of results that were kept from an earlier run."""
    if request.out.is_relative_to(request.export):
        raise SetupError("--out lies inside the export. Choose a folder beside it.")
    rules = load_rules(request.assignment, request.settings, request.seed)
    out = OutFolder(request.out)
    with out.held():
        # Whatever can stop the run is found before the long wait, and before any grade changes.
        earlier = out.record()
        out.overrides()
        record = _plan(request, rules, earlier)
        record.questions, handed_out = _from_the_master(rules.assignment, record.settings)
        known = list(earlier.roster.submissions.values()) if earlier else []
        _check_folder(record, out, earlier)
        check_agreement(record, rules, known)
        _take_in(record, known, out)
        if request.gradebook and record.gradebook:
            take_times(record.roster, record.gradebook, record.export)
        if earlier:
            _check_regrade(record, earlier, out)
        tests = tests_fingerprint(rules.assignment, record.settings, [out.path, *record.secrets])
        examiner = Examiner(
            record.assignment, record.settings, out, tests, request.unconfined, record.secrets
        )
        examiner.check_confinement()
        out.save_record(record)
        kept = _grade_all(record, examiner, request.jobs or usable_cores())
        record.copies = _copies(record, handed_out, out)
        return publish(record, out), kept


def _plan(request: Request, rules: Rules, earlier: Record | None) -> Record:
    """The record of this export alone."""
    assignment = rules.assignment
    if earlier and earlier.title != assignment.name:
        raise SetupError(
            f"{request.out} holds the grades of {earlier.title}. Choose another folder for "
            f"{assignment.name}."
        )
    settings, due = _carried_on(rules, request.due, earlier)
    book, column = _gradebook(request, assignment.name, earlier)
    staff_files = [*rules.files, *filter(None, [request.gradebook, request.roster])]
    staff_files += map(Path, earlier.staff_files if earlier else [])
    skip = [
        path.relative_to(request.export).as_posix()
        for path in [*staff_files, *assignment.own_paths]
        if path.is_relative_to(request.export)
    ]
    ids = {line.id for line in book.lines} if book and book.system == "canvas" else set()
    storage, students = open_storage(request.export), earlier.roster.students if earlier else {}
    members = read_members(request.roster) if request.roster else []
    members = members or (earlier.github_roster if earlier else [])
    roster = read_roster(storage, assignment.name, request.layout, skip, ids, students, members)
    if request.roster and roster.layout != "github":
        raise SetupError(
            f"No folder of the export is the repository of anybody in {request.roster}."
        )
    if rules.settings.submissions_per_day:
        roster.notices.append("submissions_per_day was NOT applied: all work here is graded.")
    return Record(
        rules.source,
        assignment.name,
        str(request.export),
        list(dict.fromkeys(map(str, staff_files))),
        settings,
        assignment.points(settings),
        assignment.says,
        roster,
        book,
        due,
        gradebook_column=column,
        written=earlier.written if earlier else {},
        github_roster=members,
        homework_settings=assignment.settings,
    )


def _carried_on(
    rules: Rules, due: datetime | None, earlier: Record | None
) -> tuple[Settings, datetime | None]:
    """What is not given again stays as it was: a forgotten option must not change grades."""
    settings = rules.settings
    if earlier:
        now, then = vars(rules.assignment.settings), vars(earlier.homework_settings)
        kept = replace(earlier.settings, **{key: now[key] for key in now if now[key] != then[key]})
        settings = replace(
            settings if rules.files else kept, seed=rules.given.get("seed", kept.seed)
        )
        due = due or (earlier.due if settings.late_penalty else None)
    if due and not settings.late_penalty:
        raise SetupError("--due needs --settings with a [late_penalty].")
    return settings, due


def _gradebook(
    request: Request, title: str, earlier: Record | None
) -> tuple[Gradebook | None, str | None]:
    """The gradebook and the column that staff chose, which also stay unless given again."""
    old, column = (earlier.gradebook, earlier.gradebook_column) if earlier else (None, None)
    if not request.gradebook:
        if request.gradebook_column:
            raise SetupError("--gradebook-column needs --gradebook.")
        return old, column
    column = request.gradebook_column or column
    book = read_gradebook(request.gradebook, title, column)
    if request.gradebook == request.out / book.file_name:
        raise SetupError(f"{request.gradebook} would be overwritten. Move it out of that folder.")
    if old and old.system == book.system:
        students = {line.id: line.student for line in old.lines}
        for line in book.lines:
            line.student = students.get(line.id, "")
    return book, column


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
    record.roster = joined(known, record.roster)
    systems = {each.layout for each in record.roster.submissions.values()} - {"plain"}
    if record.gradebook:
        match_students(record.roster, record.gradebook)
    elif len(systems) > 1:
        raise SetupError(
            f"The exports are {' and '.join(map(str.capitalize, sorted(systems)))} "
            "ones, whose ids differ. Add --gradebook to match them, or choose another folder."
        )
    else:
        for student in (member.student for member in record.github_roster):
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


def _check_regrade(record: Record, earlier: Record, out: OutFolder) -> None:
    """One class has one seed and one set of settings."""
    if (graded_with(record.settings), record.points) == (
        graded_with(earlier.settings),
        earlier.points,
    ):
        return
    if not any(each.is_only_in_export for each in record.roster.submissions.values()):
        return
    stuck = [
        (row.student.name, submission.export)
        for row in standings_of(record, out).rows
        if (submission := row.outcome.submission) and submission.is_only_in_export
    ]
    if stuck:
        names = "; ".join(name for name, _ in stuck[:10]) + "; ..." * bool(stuck[10:])
        raise SetupError(
            printable(
                f"The seed or settings would change, but the work of {len(stuck)} student(s) is no "
                f"longer in {stuck[0][1]}, and this folder has no copy: {names}. Run rlgrade class "
                f"on that export first, or keep the seed ({earlier.settings.seed}) and settings."
            )
        )


def _grade_all(record: Record, examiner: Examiner, processes: int) -> int:
    authors = record.roster.authors()
    jobs = [
        Job(submission, submitters_of(authors[key]))
        for key, submission in record.roster.submissions.items()
        if submission.parts and not submission.is_only_in_export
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


def _copies(record: Record, handed_out: str, out: OutFolder) -> list[Copy]:
    """Among the submissions that count. What the hand-out holds is nobody's own."""
    given = phrases_of(definitions_in(handed_out))
    works = {}
    for outcome in (row.outcome for row in standings_of(record, out).rows):
        if outcome.submission and (extract := stored_extract(outcome.submission, out)):
            own = np.setdiff1d(phrases_of(extract.definitions), given, assume_unique=True)
            bugs = {n: bug for n, bug in outcome.behaviours.items() if n not in record.questions}
            works[outcome.submission.key] = Work(own, bugs)
    # A student who has changed groups may have a hand in both.
    authors = {key: {each.key for each in own} for key, own in record.roster.authors().items()}
    copies = copies_among(works)
    return [x for x in copies if not set.intersection(*(authors[key] for key in x.submissions))]
