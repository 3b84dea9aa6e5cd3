"""When work was handed in, what that costs, and what staff are told about it."""

from __future__ import annotations

from datetime import datetime, timedelta, timezone
from typing import NamedTuple

from rlgrade.classroom.exports.platforms import GRADEBOOK_PLATFORMS, PLATFORMS
from rlgrade.classroom.roster.students import ClassSubmission, Student
from rlgrade.classroom.store.adjustments import Extension
from rlgrade.classroom.store.record import Record
from rlgrade.hosted.late import days_late, percent_off


class Late(NamedTuple):
    """The days begun after a student's due date, and the per cent that they cost."""

    days: int = 0
    percent: float = 0

    def taken_off(self, score: float) -> float:
        """The score after this penalty."""
        return round(score * (1 - self.percent / 100), 2) if self.days else score


def in_words(time: datetime) -> str:
    return time.isoformat(" ", "minutes")


def time_of(submission: ClassSubmission, due: datetime | None) -> datetime | None:
    """When work was handed in, if that is known. A time without a zone takes the due date's."""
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
    record: Record, student: Student, submission: ClassSubmission, extension: Extension | None
) -> Late:
    """How late a submission is for one of its authors."""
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
    """Tells staff whether the late penalty was applied, to whom, and from when."""
    submissions = [each for each in record.roster.submissions.values() if each.parts]
    late = sum(bool(each.days_late) for each in submissions)
    if not record.settings.late_penalty:
        return ["Gradescope's late penalty was NOT applied: add --settings."] if late else []
    platform, book = PLATFORMS[record.roster.layout], record.gradebook
    undated = [each.key for each in submissions if not time_of(each, None)]
    if len(undated) == len(submissions):
        said = "The late penalty was NOT applied: the export does not say when work was handed in."
        return [f"{said} {platform.without_times}".strip()]
    if record.due:
        zone = f" ({record.timezone})" if record.timezone else ""
        said = (
            f"The late penalty counts from {in_words(record.due)}{zone} for everybody without an "
            "extension. "
        )
        extensions = GRADEBOOK_PLATFORMS[book.system].extensions_notice if book else ""
        said += (
            extensions or "An export does not show those: enter them with rlgrade override --due."
        )
        if undated:
            listed = ", ".join(undated if len(undated) <= 20 else [*undated[:20], "..."])
            said += f" It was NOT applied to {listed}: no time is given. {platform.without_times}"
        return [said.strip()]
    if late:
        return [
            f"The late penalty was applied to the {late} submission(s) that the run on Gradescope "
            "found late, by each student's own due date."
        ]
    return [
        f"The late penalty was NOT applied: {platform.without_due_dates}. To apply it from one "
        "date, add --due."
    ]
