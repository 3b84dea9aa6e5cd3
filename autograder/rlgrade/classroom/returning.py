"""Which page goes back under which name. Canvas and Moodle find its readers by that name alone."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field

from rlgrade.classroom import canvas, moodle
from rlgrade.classroom.adjustments import Adjustments
from rlgrade.classroom.lateness import Late
from rlgrade.classroom.record import Record
from rlgrade.classroom.roster import Student, Submission
from rlgrade.classroom.row import Row


@dataclass
class Returns:
    """One system's zip of feedback. The pages are by their names in it."""

    system: str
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


def returns_of(record: Record, rows: list[Row]) -> list[Returns]:
    return [_to_canvas(record, rows), _to_moodle(record, rows)]


def return_notices(record: Record, rows: list[Row]) -> list[str]:
    notices = []
    for returns in (each for each in returns_of(record, rows) if each.left_out):
        names = "; ".join(record.roster.name_of(row.student) for row in returns.left_out)
        reason = "a page may go to a whole group"
        if returns.system == "canvas":
            reason += ", and goes only with an uploaded file"
        notices.append(
            f"{returns.system}-feedback.zip cannot bring these students all of their feedback, as "
            f"{reason}. Send them their own from feedback/: {names}."
        )
        if returns.system == "canvas" and not record.gradebook:
            notices.append(
                "With Canvas's gradebook as --gradebook, those who work alone are known."
            )
    return notices


def _to_canvas(record: Record, rows: list[Row]) -> Returns:
    """Canvas gives a page to the whole group, and its download does not say who that is."""
    returns, by_upload = Returns("canvas"), defaultdict(list)
    for row in rows:
        if not (upload := _on_canvas(record, row.student)):
            continue
        if upload.returned_as:
            # Members who are graded one by one each have the group's attachment.
            by_upload[upload.attachment, upload.work].append((row, upload))
        elif row.score is not None:
            returns.left_out.append(row)
    book = record.gradebook
    names = {x.student: x.name for x in book.lines} if book and book.system == "canvas" else {}
    for uploads in by_upload.values():
        members, (row, upload) = [member for member, _ in uploads], uploads[0]
        name = canvas.page_name(upload)
        if members[1:] or not canvas.is_named_after(upload, names.get(row.student.key, "")):
            # What counts may be work that a member handed in alone, or with others.
            is_theirs = all(
                (work := member.outcome.submission) and work.exported_as == latest.exported_as
                for member, latest in uploads
            )
            returns.share(name if is_theirs else "", members, are_all_known=False)
        elif row.score is not None:
            returns.own[name] = row
    return returns


def _on_canvas(record: Record, student: Student) -> Submission | None:
    """The student's latest upload, whichever counts. Canvas ignores a page for an earlier one."""
    own = [record.roster.submissions[key] for key in student.submissions]
    own = [each for each in own if each.layout == "canvas"]
    newest_file = max(own, key=lambda each: (each.attachment, each.arrival), default=None)
    # A text entry or a link has no attachment id, so only the order of the exports tells.
    candidates = [each for each in own if each is newest_file or not each.attachment]
    return max(candidates, key=lambda each: each.arrival, default=None)


def _to_moodle(record: Record, rows: list[Row]) -> Returns:
    """Only the worksheet tells whether Moodle reads a number as a participant's or a group's."""
    returns, book = Returns("moodle"), record.gradebook
    if not book or book.system != "moodle":
        return returns
    by_student = {row.student.key: row for row in rows}
    owners = moodle.Owners(record.roster, book)
    if not (owners.are_groups or book.worksheet.has_groups):
        for line in book.lines:
            if (row := by_student[line.student]).score is not None:
                returns.own[moodle.participant_page(line)] = row
        return returns
    groups = defaultdict(list)
    for row in (by_student[line.student] for line in book.lines):
        work = row.outcome.submission
        groups[moodle.group_page(work) if work and owners.are_groups else ""].append(row)
    for name, members in groups.items():
        work = members[0].outcome.submission
        readers = owners.lines_of(work.authors[0]) if name and work else []
        returns.share(name, members, are_all_known=len(readers) == len(members))
    return returns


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


def _marks(row: Row) -> dict[str, tuple[float | None, str]]:
    return {name: (mark.score, mark.comment) for name, mark in row.marks.items()}
