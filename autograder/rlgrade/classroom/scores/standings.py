"""The whole class's scores, with what staff should know of them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from rlgrade.classroom.cells import shown
from rlgrade.classroom.exports.gradebooks import import_notices
from rlgrade.classroom.exports.platforms import PLATFORMS
from rlgrade.classroom.roster.students import Student
from rlgrade.classroom.scores.lateness import late_notices
from rlgrade.classroom.scores.outcomes import SubmissionOutcome, counting, outcome_of
from rlgrade.classroom.scores.returning import return_notices
from rlgrade.classroom.scores.row import Row, adjusted
from rlgrade.classroom.store.adjustments import Adjustments
from rlgrade.classroom.store.folder import OutFolder
from rlgrade.classroom.store.record import Record
from rlgrade.judge.results import printable


@dataclass
class Standings:
    """A row for each student, sorted by name, and each submission's outcome."""

    record: Record
    rows: list[Row]
    notices: list[str]
    outcomes: dict[str, SubmissionOutcome]

    @property
    def faults(self) -> int:
        """On how many submissions the grader failed."""
        return sum(each.status == "fault" for each in self.outcomes.values())

    def row_of(self, who: str) -> Row:
        """The row of the student whom staff mean. See `Record.find`."""
        student = self.record.find(who)
        return next(row for row in self.rows if row.student is student)


def standings_of(record: Record, out: OutFolder, earlier: Standings | None = None) -> Standings:
    """Works out every student's score from what the folder stores.

    If no result has changed since some `earlier` standings, giving those saves reading them again.
    """
    roster, book, overrides = record.roster, record.gradebook, out.overrides()
    if earlier:
        outcomes = earlier.outcomes
    else:
        outcomes = {key: outcome_of(each, record, out) for key, each in roster.submissions.items()}
    lines = {line.student: line for line in book.lines} if book else {}
    rows = []
    for student in sorted(roster.students.values(), key=lambda s: (s.name.casefold(), s.key)):
        own = [outcomes[key] for key in student.submissions]
        outcome, notes, passed_over = counting(own, record)
        for layout, platform in PLATFORMS.items():
            notes += platform.notes_on(roster.work_of(student.key, layout))
        stored = overrides.get(student.key, Adjustments(student.name))
        row = Row(student, outcome, stored, [*student.notes, *notes, *outcome.notes], passed_over)
        row.earlier_score = outcome.submission.earlier_score if outcome.submission else None
        if book and (line := lines.get(student.key)):
            if row.earlier_score is None:
                row.earlier_score = book.earlier_score(line, record.total)
            if book.is_excused(line) and not stored.total:
                row.notes.append("Excused in the gradebook, and left so.")
        rows.append(adjusted(row, record))
    _note_shared(rows, "email", lambda row: row.student.email.lower(), lambda row: row.student)
    _note_shared(rows, "student_id", lambda row: row.outcome.student_id, lambda row: row.outcome)
    _note_copies(rows, record)
    for row in rows:
        row.notes = [*map(printable, row.notes)]
    notices = [
        *roster.notices,
        *_score_notices(record, rows),
        *_former_item_notices(record, rows),
        *_gradebook_notices(record, rows),
        *return_notices(record, rows),
    ]
    notices += dict.fromkeys(text for each in outcomes.values() for text in each.warnings)
    notices += [
        f"What was entered for {stored.name} ({key}) is kept, but nobody here has that id."
        for key, stored in overrides.items()
        if key not in roster.students
    ]
    return Standings(record, rows, [*map(printable, notices)], outcomes)


def _note_shared(
    rows: list[Row], what: str, value: Callable[[Row], str], owner: Callable[[Row], object]
) -> None:
    """Notes each value that has several owners. A group's members own one outcome together."""
    by_value = defaultdict(list)
    for row in filter(value, rows):
        by_value[value(row)].append(row)
    for text, sharing in by_value.items():
        owned = Counter(id(owner(row)) for row in sharing)
        for row in sharing:
            if count := len(sharing) - owned[id(owner(row))]:
                others = (each.student for each in sharing if owner(each) is not owner(row))
                row.notes.append(f'Has the same {what}, "{text}", as {_listed(others, count)}.')


def _note_copies(rows: list[Row], record: Record) -> None:
    by_submission, work = rows_by_submission(rows), record.roster.submissions
    for copy in record.copies:
        alike = [row for key in copy.submissions for row in (rows[i] for i in by_submission[key])]
        for key in copy.submissions:
            others = (each.student for each in alike if each.outcome.submission is not work[key])
            listed = _listed(others, len(alike) - len(by_submission[key]))
            for position in by_submission[key]:
                rows[position].notes.append(f"Compare with {listed}: {copy.evidence}.")


def rows_by_submission(rows: list[Row]) -> dict[str, list[int]]:
    """The positions of the students for whom each submission counts."""
    found = defaultdict(list)
    for position, row in enumerate(rows):
        if row.outcome.submission:
            found[row.outcome.submission.key].append(position)
    return found


def _listed(students: Iterable[Student], count: int) -> str:
    first = islice(students, 5)
    names = "; ".join(x.name if x.name == x.key else f"{x.name} ({x.key})" for x in first)
    return names + (f" and {count - 5} more" if count > 5 else "")


def _score_notices(record: Record, rows: list[Row]) -> Iterator[str]:
    """Tells staff of scores that differ from the export's, are late, or wait for a mark."""
    # Results without digests cannot stop a run, so staff hear whether their scores have moved.
    if moved := sum(
        not each.graded_with and each.earlier_score not in (None, row.graded_score)
        for row in rows
        if (each := row.outcome.submission) and row.outcome.score is not None
    ):
        yield (
            f"{moved} score(s) differ from Gradescope's, whose results do not say what they were "
            "graded with. Check the seed and settings, or give the built Gradescope zip as "
            "ASSIGNMENT."
        )
    yield from late_notices(record)
    if waiting := sum(row.waits_for_a_mark for row in rows):
        yield (
            f"{waiting} student(s) have no score until their written answers are marked. Mark them "
            "in marking/, and give the marks to rlgrade mark."
        )


def _former_item_notices(record: Record, rows: list[Row]) -> Iterator[str]:
    """Tells staff of the marks that have an item which has left its rubric."""
    for name in record.written_questions:
        counts = Counter(x for row in rows if name in row.marks for x in row.marks[name].items)
        for item, value in record.rubric_of(name).former.items():
            if counts[item]:
                yield (
                    f'"{item}" is no longer in the rubric of {name}. The {counts[item]} student(s) '
                    f"who have it keep it, at {shown(value)} points. To move them to another item "
                    f"or to untick it, use marking/{name}.html."
                )


def hand_back_notices(record: Record, rows: list[Row]) -> list[str]:
    """What staff must know before they return the grades and the feedback."""
    book, scores = record.gradebook, [row.score or 0 for row in rows]
    notices = import_notices(book, scores, record.total) if book else []
    return [*_former_item_notices(record, rows), *notices, *return_notices(record, rows)]


def _gradebook_notices(record: Record, rows: list[Row]) -> list[str]:
    book = record.gradebook
    if not book:
        advice = PLATFORMS[record.roster.layout].without_gradebook
        return [advice] if advice else []
    out_of, total = book.lines[0].out_of, shown(record.total)
    notices = import_notices(book, [row.score or 0 for row in rows], record.total)
    if not out_of:
        notices.append(f"The gradebook gives that column no maximum, so scores are out of {total}.")
    elif out_of != record.total:
        notices.append(f"In {book.file_name}, scores are scaled from {total} to {shown(out_of)}.")
    return notices
