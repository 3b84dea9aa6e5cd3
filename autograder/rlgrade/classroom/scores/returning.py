"""Which feedback page goes back to a platform under which name, and what a group's may show."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from rlgrade.classroom.exports.platforms import GRADEBOOK_PLATFORMS
from rlgrade.classroom.roster.students import Layout, Student
from rlgrade.classroom.scores.lateness import Late
from rlgrade.classroom.scores.row import Row
from rlgrade.classroom.store.adjustments import Adjustments
from rlgrade.classroom.store.record import Record


@dataclass
class Returns:
    """One system's zip of feedback. The pages are by their names in it."""

    system: Layout
    # Those that one student reads, and those that a whole group may.
    own: dict[str, Row] = field(default_factory=dict)
    shared: dict[str, Row] = field(default_factory=dict)
    # The students with a score whose own page the zip does not bring them, in whole or in part.
    left_out: list[Row] = field(default_factory=list)

    def share(self, name: str, members: list[Row], are_all_known: bool) -> None:
        """Adds a page with only what holds for each of those who will get it."""
        common = _in_common(members, are_all_known)
        if name and common:
            self.shared[name] = common
        for row in (row for row in members if row.score is not None):
            is_whole = common and (common.late, common.manual) == (row.late, row.manual)
            if not (name and is_whole) or row.override:
                self.left_out.append(row)


def returns_of(record: Record, rows: list[Row]) -> Iterator[Returns]:
    """The zip of feedback for each platform that takes one. It may be empty."""
    by_student = {row.student.key: row for row in rows}
    counting = {key: row.outcome.submission for key, row in by_student.items()}
    for system, platform in GRADEBOOK_PLATFORMS.items():
        book = record.gradebook if record.gradebook and record.gradebook.system == system else None
        returns = Returns(system)
        for delivery in platform.deliveries(record.roster, book, counting):
            readers = [by_student[key] for key in delivery.students]
            if delivery.is_shared:
                returns.share(delivery.name, readers, delivery.are_all_known)
            elif readers[0].score is not None:
                returns.own[delivery.name] = readers[0]
        yield returns


def return_notices(record: Record, rows: list[Row]) -> list[str]:
    """Names the students to whom a zip cannot bring all of their feedback."""
    notices = []
    for returns in (each for each in returns_of(record, rows) if each.left_out):
        names = "; ".join(record.roster.name_of(row.student) for row in returns.left_out)
        platform = GRADEBOOK_PLATFORMS[returns.system]
        notices += platform.left_out_notices(names, bool(record.gradebook))
    return notices


def _in_common(members: list[Row], are_all_known: bool) -> Row | None:
    """A row for their work, without what is one member's alone.

    There is none while a mark is pending, or if the members differ in their work or marks.
    """
    first = members[0]
    if any(row.earned is None or _marks(row) != _marks(first) for row in members):
        return None
    if any(row.outcome.work != first.outcome.work for row in members):
        return None
    group = Student("", "everybody who handed in this work")
    common = Row(group, first.outcome, Adjustments(group.name), [], marks=first.marks)
    if all(row.passed_over == first.passed_over for row in members):
        common.passed_over = first.passed_over
    if are_all_known:
        common.late = first.late if all(row.late == first.late for row in members) else Late()
        common.manual = {
            name: given
            for name, given in first.manual.items()
            if all(row.manual.get(name) == given for row in members)
        }
    return common


def _marks(row: Row) -> dict[str, object]:
    return {name: (mark.score, mark.comment, mark.items) for name, mark in row.marks.items()}
