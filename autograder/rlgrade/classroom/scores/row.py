"""One student's score: the grader's points, then staff's, the late penalty, and a manual total."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TypeVar

from rlgrade.classroom.cells import shown
from rlgrade.classroom.roster.students import Student
from rlgrade.classroom.scores.lateness import Late, in_words, lateness_of, own_due
from rlgrade.classroom.scores.outcomes import SubmissionOutcome
from rlgrade.classroom.store.adjustments import Adjustments, Mark, Override
from rlgrade.classroom.store.record import Record

_Points = TypeVar("_Points", Override, Mark)


@dataclass
class Row:
    """A student's standing. `stored` is all that staff entered; the rest is what now applies."""

    student: Student
    outcome: SubmissionOutcome
    stored: Adjustments
    # For staff alone: they name other students.
    notes: list[str]
    # For the student: why a later upload does not count.
    passed_over: str = ""
    earlier_score: float | None = None
    late: Late = field(default_factory=Late)
    override: Override | None = None
    manual: dict[str, Override] = field(default_factory=dict)
    marks: dict[str, Mark] = field(default_factory=dict)
    # The written questions that wait for a mark.
    pending: list[str] = field(default_factory=list)

    @property
    def points(self) -> dict[str, float]:
        """The points by exercise, before any penalty. A pending exercise has none."""
        points = {name: x for name, x in self.outcome.points.items() if name not in self.pending}
        points |= {name: each.score for name, each in self.manual.items()}
        return points | {name: x.score for name, x in self.marks.items() if x.score is not None}

    @property
    def subtotal(self) -> float | None:
        """The sum of the points, or None while there is no result or a mark is pending."""
        if self.outcome.score is None or self.pending:
            return None
        return round(sum(self.points.values()), 6)

    @property
    def graded_score(self) -> float | None:
        """The grader's own score, after the late penalty."""
        return None if self.outcome.score is None else self.late.taken_off(self.outcome.score)

    @property
    def earned(self) -> float | None:
        """The score after the late penalty, leaving aside any manual total."""
        subtotal = self.subtotal
        return None if subtotal is None else self.late.taken_off(subtotal)

    @property
    def score(self) -> float | None:
        return self.override.score if self.override else self.earned

    @property
    def waits_for_a_mark(self) -> bool:
        return bool(self.pending) and not self.override

    @property
    def status(self) -> str:
        """What became of the work. A refused upload stays so while its answers wait for marks."""
        if self.waits_for_a_mark and self.outcome.status != "refused":
            return "pending"
        return self.outcome.status

    @property
    def reasons(self) -> list[str]:
        """Why staff stepped in."""
        reasons = [self.override.reason] if self.override else []
        reasons += [f"{name}: {each.reason}" for name, each in self.manual.items()]
        if extension := self.stored.extension:
            reasons.append(f"Due {in_words(extension.due)}: {extension.reason}")
        return reasons

    @property
    def comments(self) -> list[str]:
        """What staff have written for the student, each after its exercise's name."""
        given: dict[str, Override | Mark] = {**self.manual, **self.marks}
        if self.override:
            given["total"] = self.override
        return [f"{name}: {each.comment}" for name, each in given.items() if each.comment]

    @property
    def compared_score(self) -> float | None:
        """The score to set beside the earlier one. An export's has no marks, so nor has this."""
        submission = self.outcome.submission
        if not (submission and submission.earlier_score is not None) or self.override:
            return self.score
        by_machine = sum(x for name, x in self.points.items() if name not in self.marks)
        return None if self.outcome.score is None else self.late.taken_off(by_machine)

    @property
    def change(self) -> float:
        """How far the score has moved from the earlier one."""
        now = self.compared_score
        if now is None or self.earlier_score is None:
            return 0
        return round(now - self.earlier_score, 2)


def adjusted(row: Row, record: Record) -> Row:
    """Applies staff's points and the late penalty to a row, and notes what has moved since."""
    if row.outcome.submission and row.outcome.score is not None:
        _set_exercises(row, record)
        _set_marks(row, record)
        if row.outcome.status == "graded" or any(each.score for each in row.marks.values()):
            row.late = lateness_of(
                record, row.student, row.outcome.submission, row.stored.extension
            )
    if due := own_due(record, row.student):
        row.notes.append(f"Has until {in_words(due)}, by the gradebook.")
    if row.late.days:
        before = shown(row.subtotal) or "the total"
        row.notes.append(f"Late: {row.late.percent:g}% taken off {before}.")
    if total := row.stored.total:
        row.override = _scaled(total, record.total, "The manual score", row)
        if total.instead_of != row.earned:
            row.notes.append(
                f"The grader's score has gone from {shown(total.instead_of) or 'none'} to "
                f"{shown(row.earned) or 'none'} since the manual score was set."
            )
    return row


def _set_exercises(row: Row, record: Record) -> None:
    for name, override in row.stored.exercises.items():
        what, now = f"The manual score for {name}", row.outcome.points.get(name)
        if now is None or name in record.written_questions:
            row.notes.append(f"{what} is kept, but the grader scores no such exercise.")
            continue
        was = (override.instead_of or 0) * record.points[name] / override.out_of
        has_moved = abs(now - was) > 0.02
        if has_moved and override.work not in ("", row.outcome.work):
            row.notes.append(
                f"{what}, {shown(override.score)}, is kept but not applied: it was set for earlier "
                f"work, and this earns {shown(now)} there instead of {shown(was)}."
            )
            continue
        row.manual[name] = _scaled(override, record.points[name], what, row)
        if has_moved:
            row.notes.append(
                f"The grader's points for {name} have gone from {shown(was)} to {shown(now)} since "
                f"staff set the score, which counts as {shown(row.manual[name].score)}. These are "
                f"all out of {shown(record.points[name])}."
            )


def _set_marks(row: Row, record: Record) -> None:
    for name in record.written_questions:
        mark = row.stored.marks.get(name)
        is_current = mark and mark.answer == row.outcome.answer(name)
        if mark and is_current and mark.items:
            row.marks[name] = record.rubric_of(name).rescored(mark, record.points[name])
            if mark.out_of != record.points[name]:
                row.notes.append(
                    f"The mark for {name} was {shown(mark.score)} of {shown(mark.out_of)}, and "
                    "follows the rubric's present values."
                )
        elif mark and is_current:
            row.marks[name] = _scaled(mark, record.points[name], f"The mark for {name}", row)
        elif mark and mark.score is not None:
            row.notes.append(
                f"The answer to {name} has changed since it was given {shown(mark.score)}: "
                "mark it again."
            )
        if name not in row.marks or row.marks[name].score is None:
            row.pending.append(name)
    marked = [*record.written_questions, *record.functions]
    for name in (name for name in row.stored.marks if name not in marked):
        row.notes.append(f"The mark for {name} is kept, but no such question has points.")


def _scaled(given: _Points, worth: float, what: str, row: Row) -> _Points:
    """Staff's points, scaled with a note if what can be earned has changed since."""
    if given.out_of == worth or given.score is None:
        return given
    row.notes.append(
        f"{what} was {shown(given.score)} of {shown(given.out_of)}, and is scaled to the new total."
    )
    return replace(given, score=round(given.score * worth / given.out_of, 2))
