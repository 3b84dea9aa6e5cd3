"""Each student's score: which submission counts, the late penalty, and manual scores."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta, timezone
from typing import Literal

from rlgrade.classroom.cells import shown
from rlgrade.classroom.record import OutFolder, Override, Record
from rlgrade.classroom.roster import Student, Submission
from rlgrade.hosted.late import penalised
from rlgrade.judge.results import Results, fault_results, printable

Status = Literal["graded", "refused", "fault", "missing", "no submission"]
_LONG_AGO = datetime.min.replace(tzinfo=timezone.utc)


@dataclass
class Outcome:
    """A result without its feedback, so that a whole class's fit in little memory."""

    submission: Submission | None
    status: Status
    score: float | None = None
    points: dict[str, float] = field(default_factory=dict)
    mistakes: list[str] = field(default_factory=list)
    late_percent: float | None = None
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    student_id: str = ""


@dataclass
class Row:
    student: Student
    outcome: Outcome
    notes: list[str]
    earlier_score: float | None
    override: Override | None

    @property
    def score(self) -> float | None:
        return self.override.score if self.override else self.outcome.score

    @property
    def change(self) -> float:
        if self.score is None or self.earlier_score is None:
            return 0
        return round(self.score - self.earlier_score, 2)


@dataclass
class Standings:
    record: Record
    rows: list[Row]
    notices: list[str]
    faults: int


def standings_of(record: Record, out: OutFolder) -> Standings:
    roster, book, overrides = record.roster, record.gradebook, out.overrides()
    outcomes = {key: _outcome(record, out, each) for key, each in roster.submissions.items()}
    lines = {line.student: line for line in book.lines} if book else {}
    rows = []
    for student in sorted(roster.students.values(), key=lambda s: (s.name.casefold(), s.key)):
        outcome, notes = _counting([outcomes[key] for key in student.submissions])
        notes = [*student.notes, *notes, *outcome.notes]
        earlier = outcome.submission.earlier_score if outcome.submission else None
        if book and (line := lines.get(student.key)):
            earlier = book.earlier_score(line, record.total) if earlier is None else earlier
            if book.is_excused(line) and student.key not in overrides:
                notes.append("Excused in the gradebook, and left so.")
        override = overrides.get(student.key)
        if override and override.out_of != record.total:
            notes.append(
                f"The manual score was {shown(override.score)} of {shown(override.out_of)}, "
                "and is scaled to the new total."
            )
            scaled = round(override.score * record.total / override.out_of, 2)
            override = replace(override, score=scaled)
        if override and override.instead_of != outcome.score:
            notes.append(
                f"The grader's score has gone from {shown(override.instead_of) or 'none'} to "
                f"{shown(outcome.score) or 'none'} since the manual score was set."
            )
        rows.append(Row(student, outcome, [*map(printable, notes)], earlier, override))
    _note_shared(rows, "email", lambda row: row.student.email.lower(), lambda row: row.student)
    _note_shared(rows, "student_id", lambda row: row.outcome.student_id, lambda row: row.outcome)
    notices = [
        *roster.notices,
        *_change_notices(rows),
        *_late_notices(record),
        *_gradebook_notices(record),
    ]
    notices += dict.fromkeys(text for each in outcomes.values() for text in each.warnings)
    notices += [
        f"The manual score of {override.name} ({key}) is kept, but nobody here has that id."
        for key, override in overrides.items()
        if key not in roster.students
    ]
    faults = sum(each.status == "fault" for each in outcomes.values())
    return Standings(record, rows, [*map(printable, notices)], faults)


def _note_shared(
    rows: list[Row], what: str, value: Callable[[Row], str], owner: Callable[[Row], object]
) -> None:
    """Notes each value that has several owners. A group's members own one outcome together."""
    by_value = defaultdict(list)
    for row in filter(value, rows):
        by_value[value(row)].append(row)
    for text, sharing in by_value.items():
        for row in sharing:
            if others := [each.student for each in sharing if owner(each) is not owner(row)]:
                names = "; ".join(f"{each.name} ({each.key})" for each in others[:5])
                more = f" and {len(others) - 5} more" if others[5:] else ""
                row.notes.append(f'Has the same {what}, "{text}", as {names}{more}.')


def _change_notices(rows: list[Row]) -> list[str]:
    """Results without digests cannot stop a run, so say if their scores have moved."""
    moved = sum(
        not each.graded_with and each.earlier_score not in (None, row.outcome.score)
        for row in rows
        if (each := row.outcome.submission) and row.outcome.score is not None
    )
    return [
        f"{moved} score(s) differ from Gradescope's, whose results do not say what they were "
        "graded with. Check the seed and settings, or give the built Gradescope zip as ASSIGNMENT."
    ] * bool(moved)


def _outcome(record: Record, out: OutFolder, submission: Submission) -> Outcome:
    notes = list(submission.notes)
    if not submission.parts:
        return Outcome(submission, "missing", notes=notes)
    if submission.is_only_in_export:
        notes.append("An earlier run's result stands: the folder has no copy of this work.")
    results = out.result(submission) or fault_results("Its file in results/ is gone or damaged.")
    if results.verdict == "fault":
        reason = results.extra_data["reason"].strip().splitlines()[-1:]
        return Outcome(submission, "fault", notes=[*notes, " ".join(["Grader fault:", *reason])])
    results = _with_penalty(record, submission, results)
    outcome = Outcome(submission, results.verdict, results.score, notes=notes)
    outcome.warnings = results.extra_data.get("warnings", [])
    if results.verdict == "refused":
        notes.append(results.output)
    if late := results.extra_data.get("late"):
        outcome.late_percent = late["percent"]
        notes.append(f"Late: {late['percent']:g}% taken off {shown(late['score_before'])}.")
    for test in results.tests:
        outcome.points[test.tags[0]] = outcome.points.get(test.tags[0], 0) + test.score
        outcome.mistakes += [m for m in test.extra_data["mistakes"] if m not in outcome.mistakes]
        outcome.student_id = test.extra_data.get("student_id", outcome.student_id)
        if (notice := test.extra_data.get("staff_notice")) and notice not in notes:
            notes.append(notice)
    return outcome


def _counting(outcomes: list[Outcome]) -> tuple[Outcome, list[str]]:
    """The latest, or without times the later export's; else the best. A fault might be that."""
    if len(outcomes) < 2:
        return outcomes[0] if outcomes else Outcome(None, "no submission"), []

    are_dated = all(each.submission and each.submission.handed_in for each in outcomes)

    def rank(each: Outcome) -> tuple[int, datetime, int, bool, float]:
        assert each.submission
        time, arrival = each.submission.handed_in or _LONG_AGO, each.submission.arrival
        score = -1 if each.score is None else each.score
        return 0 if are_dated else arrival, time, arrival, each.status == "fault", score

    *others, chosen = sorted(outcomes, key=rank)
    deciding = zip(("later export's", "latest", "later export's"), rank(chosen), rank(others[-1]))
    rule = next((name for name, one, other in deciding if one != other), "best")
    listed = ", ".join(
        f"{each.submission.key} ({shown(each.score) or each.status})"
        for each in others
        if each.submission
    )
    return chosen, [
        f"Has {len(outcomes)} submissions, and the {rule} counts. Not counted: {listed}."
    ]


def _with_penalty(record: Record, submission: Submission, results: Results) -> Results:
    penalty, handed_in, due = record.settings.late_penalty, submission.handed_in, record.due
    if penalty and handed_in and not due and submission.days_late:
        due = handed_in - timedelta(days=submission.days_late, minutes=penalty.grace_minutes)
    return penalised(results, penalty, handed_in, due) if handed_in and due else results


def _late_notices(record: Record) -> list[str]:
    submissions = [each for each in record.roster.submissions.values() if each.parts]
    if not record.settings.late_penalty:
        was_penalised = any(each.days_late for each in submissions)
        return ["Gradescope's late penalty was NOT applied: add --settings."] * was_penalised
    undated = [each.key for each in submissions if not each.handed_in]
    if len(undated) == len(submissions):
        return [
            "The late penalty was NOT applied: the export does not say when work was handed in."
        ]
    if record.due:
        return [
            f"The late penalty counts from {record.due.isoformat(' ', 'minutes')} for everybody: "
            "an export does not show extensions."
            + (f" It was NOT applied to {', '.join(undated)}: no time is given." if undated else "")
        ]
    if late := sum(bool(each.days_late) for each in submissions):
        return [
            f"The late penalty was applied to the {late} submission(s) that the run on Gradescope "
            "found late, by each student's own due date."
        ]
    return [
        "The late penalty was NOT applied: the export holds no due dates, and the run on "
        "Gradescope marked nobody as late. To apply it from one date, add --due."
    ]


def _gradebook_notices(record: Record) -> list[str]:
    book = record.gradebook
    if not book:
        return []
    out_of, total = book.lines[0].out_of, shown(record.total)
    notices = [book.what_was_filled]
    if not out_of:
        notices.append(f"The gradebook gives that column no maximum, so scores are out of {total}.")
    elif out_of != record.total:
        notices.append(f"In {book.file_name}, scores are scaled from {total} to {shown(out_of)}.")
    return notices
