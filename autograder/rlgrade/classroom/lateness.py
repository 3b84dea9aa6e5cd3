"""When work was handed in, what that costs, and what staff are told about it."""

from __future__ import annotations

from datetime import datetime, timedelta, timezone
from typing import TYPE_CHECKING, NamedTuple

from rlgrade.classroom.adjustments import Extension
from rlgrade.classroom.roster import Student, Submission
from rlgrade.hosted.late import days_late, percent_off

if TYPE_CHECKING:
    from rlgrade.classroom.record import Record


class Late(NamedTuple):
    """The days begun after a student's due date, and the per cent that they cost."""

    days: int = 0
    percent: float = 0

    def taken_off(self, score: float) -> float:
        return round(score * (1 - self.percent / 100), 2) if self.days else score


def in_words(time: datetime) -> str:
    return time.isoformat(" ", "minutes")


def time_of(submission: Submission, due: datetime | None) -> datetime | None:
    """A time without a zone takes the due date's."""
    time = submission.handed_in or submission.listed_at
    if time and not time.tzinfo:
        return time.replace(tzinfo=due.tzinfo if due else timezone.utc)
    return time


def own_due(record: Record, student: Student) -> datetime | None:
    """The student's due date in the gradebook, if it is later than the class's."""
    if record.due and student.due:
        # Of an hour that comes twice when the clocks go back, this takes the later.
        due = student.due.replace(tzinfo=record.due.tzinfo, fold=1)
        return due if due > record.due else None
    return None


def lateness_of(
    record: Record, student: Student, submission: Submission, extension: Extension | None
) -> Late:
    penalty, due = record.settings.late_penalty, record.due
    time = time_of(submission, due or (extension.due if extension else None))
    if not (penalty and time):
        return Late()
    if not due and submission.days_late:
        due = time - timedelta(days=submission.days_late, minutes=penalty.grace_minutes)
    if not due:
        return Late()
    # An extension never makes work later, even if the whole class has since been given more time.
    dues = filter(None, [due, own_due(record, student), extension.due if extension else None])
    days = days_late(penalty, time, max(dues))
    return Late(days, percent_off(penalty, days))


def late_notices(record: Record) -> list[str]:
    submissions = [each for each in record.roster.submissions.values() if each.parts]
    if not record.settings.late_penalty:
        was_penalised = any(each.days_late for each in submissions)
        return ["Gradescope's late penalty was NOT applied: add --settings."] * was_penalised
    undated = [each.key for each in submissions if not time_of(each, None)]
    advice = (
        " Moodle's times are in its grading worksheet: download that in English, with the export, "
        "and give it to --gradebook."
    ) * (record.roster.layout == "moodle" and bool(undated))
    if len(undated) == len(submissions):
        return [
            "The late penalty was NOT applied: the export does not say when work was handed in."
            + advice
        ]
    if record.due:
        listed = ", ".join(undated[:20]) + ", ..." * bool(undated[20:])
        zone = f" ({record.timezone})" if record.timezone else ""
        extensions = "An export does not show those: enter them with rlgrade override --due."
        if record.gradebook and record.gradebook.system == "moodle":
            extensions = "Those in Moodle's worksheet are applied."
        return [
            f"The late penalty counts from {in_words(record.due)}{zone} for everybody without an "
            f"extension. {extensions}"
            + (f" It was NOT applied to {listed}: no time is given.{advice}" if undated else "")
        ]
    if late := sum(bool(each.days_late) for each in submissions):
        return [
            f"The late penalty was applied to the {late} submission(s) that the run on Gradescope "
            "found late, by each student's own due date."
        ]
    on_gradescope = ", and the run on Gradescope marked nobody as late"
    return [
        "The late penalty was NOT applied: the export holds no due dates"
        f"{on_gradescope * (record.roster.layout == 'gradescope')}. To apply it from one date, add "
        "--due."
    ]
