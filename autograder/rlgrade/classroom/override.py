"""Setting and removing manual scores and extensions. Each returns what to tell staff."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

from rlgrade.classroom.cells import shown
from rlgrade.classroom.pages.publish import check_outputs, publish
from rlgrade.classroom.scores.lateness import in_words, time_of
from rlgrade.classroom.scores.row import Row
from rlgrade.classroom.scores.standings import Standings, hand_back_notices, standings_of
from rlgrade.classroom.scores.zones import check_offset_is_enough, on_clock
from rlgrade.classroom.store.adjustments import Adjustments, Extension, Override
from rlgrade.classroom.store.folder import OutFolder
from rlgrade.faults import SetupError
from rlgrade.judge.results import printable


class Points(NamedTuple):
    """What staff give. The reason is for staff, and the comment for the student."""

    score: float
    reason: str
    comment: str


class _Edit:
    """Changes to a folder's adjustments, and then what came of them."""

    def __init__(self, standings: Standings, stored: dict[str, Adjustments]) -> None:
        self.standings, self.record, self.stored = standings, standings.record, stored
        self.rows: list[Row] = []
        self.lines: list[str] = []

    def name_of(self, row: Row) -> str:
        return self.record.roster.name_of(row.student)

    def of(self, row: Row) -> Adjustments:
        self.rows.append(row)
        return self.stored.setdefault(row.student.key, row.stored)

    def set_points(self, row: Row, exercise: str | None, given: Points, group: str = "") -> None:
        worth = self.record.points[exercise] if exercise else self.record.total
        most = worth if exercise else round(sum(self.record.points.values()), 2)
        if not (worth and 0 <= given.score <= most):
            raise SetupError(f"A score lies between 0 and {shown(most)}; {given.score:g} does not.")
        old = row.outcome.points.get(exercise) if exercise else row.earned
        override = Override(round(given.score, 2), worth, printable(given.reason), old)
        override.comment, override.group = printable(given.comment), group
        if not exercise:
            self.of(row).total = override
        elif old is None:
            raise SetupError(f"{self.name_of(row)} has no graded work. Set the total instead.")
        else:
            override.work = row.outcome.work
            self.of(row).exercises[exercise] = override
        if given.score < (old or 0) and not given.comment:
            self.lines.append("The feedback page does not show the reason: add --comment.")


@contextmanager
def _editing(out: OutFolder) -> Iterator[_Edit]:
    """Holds the folder for an edit, then stores it, publishes, and says whose score has moved."""
    with out.reopened() as record:
        check_outputs(record, out)
        edit = _Edit(standings_of(record, out), out.overrides())
        yield edit
        out.save_overrides(edit.stored)
        now = {row.student.key: row for row in publish(edit.standings, out).rows}
    lines, authors = [], record.roster.authors()
    changed = {row.student.key for row in edit.rows}
    for row in edit.rows:
        new, old = (shown(each.score) or "no score" for each in (now[row.student.key], row))
        said = f"still has {old}" if new == old else f"now has {new} instead of {old}"
        lines.append(f"{edit.name_of(row)} {said}.")
        if row.override and row.override == now[row.student.key].override:
            lines[-1] += " A manual total decides that."
        group = authors[row.outcome.submission.key] if row.outcome.submission else []
        if others := [record.roster.name_of(each) for each in group if each.key not in changed]:
            lines[-1] += f" The rest of the group is unchanged: {'; '.join(others)}."
    edit.lines = [*dict.fromkeys(edit.lines), *lines, *hand_back_notices(record, [*now.values()])]


def set_points(out: OutFolder, who: str, exercise: str | None, given: Points) -> str:
    """Sets a student's total, or their points for one exercise."""
    with _editing(out) as edit:
        if exercise:
            edit.record.check_exercise(exercise)
        if exercise in edit.record.written_questions:
            raise SetupError(
                f"{exercise} is marked by hand: change its mark in marking/{exercise}.html."
            )
        edit.set_points(edit.standings.row_of(who), exercise, given)
    return "\n".join(edit.lines)


def set_group_points(out: OutFolder, group: str, given: Points) -> str:
    """Sets the points of all who are in a group of answers now.

    They are kept by student, since a regrade changes the group's id.
    """
    exercise = group.rpartition("-")[0]
    with _editing(out) as edit:
        rows = [row for row in edit.standings.rows if row.outcome.group(exercise) == group]
        if not (rows and exercise) or exercise in edit.record.written_questions:
            raise SetupError(
                f"No group of answers is called '{group}'. Give an id from the report."
            )
        for row in rows:
            if (own := row.manual.get(exercise)) and not own.group:
                edit.lines.append(f"{edit.name_of(row)} keeps their own {shown(own.score)} there.")
            else:
                edit.set_points(row, exercise, given, group)
    return "\n".join(edit.lines)


def set_extension(out: OutFolder, who: str, due: datetime, reason: str) -> str:
    """Gives a student their own due date."""
    with _editing(out) as edit:
        record, row = edit.record, edit.standings.row_of(who)
        if not (zone := due.tzinfo or record.zone):
            raise SetupError(
                "The class has neither --due nor --timezone: give an offset, as in "
                "2026-10-01T23:59-07:00."
            )
        if is_local := not due.tzinfo:
            due = on_clock(due, zone)
        if record.due and due < record.due:
            raise SetupError(f"That is before the class's due date, {in_words(record.due)}.")
        extension = Extension(due, printable(reason), is_local)
        if extension != row.stored.extension:
            check_offset_is_enough(record, {row.student.key: extension})
        edit.of(row).extension = extension
        edit.lines.append(f"The work of {edit.name_of(row)} is due at {in_words(due)}.")
        work = row.outcome.submission
        if not record.settings.late_penalty or (work and not time_of(work, None)):
            edit.lines.append("That is kept, but changes nothing yet: no late penalty is applied.")
    return "\n".join(edit.lines)


def remove(out: OutFolder, who: str, exercise: str | None, is_extension: bool) -> str:
    """Removes a student's extension, or else their manual points for an exercise or in all."""
    with _editing(out) as edit:
        has_left = who in edit.stored and who not in edit.record.roster.students
        stored = edit.stored[who] if has_left else edit.of(edit.standings.row_of(who))
        removed: Override | Extension | None
        if is_extension:
            what, removed, stored.extension = "extension", stored.extension, None
        elif exercise:
            what, removed = f"manual score for {exercise}", stored.exercises.pop(exercise, None)
        else:
            what, removed, stored.total = "manual score", stored.total, None
        if not removed:
            raise SetupError(f"{stored.name} has no {what}.")
        was = in_words(removed.due) if isinstance(removed, Extension) else shown(removed.score)
        edit.lines.append(f"Removed the {what} of {stored.name}: {was} ({removed.reason}).")
    return "\n".join(edit.lines)


def remove_group_points(out: OutFolder, group: str) -> str:
    """Removes the manual points that were given to a group of answers."""
    exercise = group.rpartition("-")[0]
    with _editing(out) as edit:
        for row in edit.standings.rows:
            if (own := row.stored.exercises.get(exercise)) and own.group == group:
                del edit.of(row).exercises[exercise]
        if not edit.rows:
            raise SetupError(f"Nobody has a manual score from the group '{group}'.")
    return "\n".join(edit.lines)
