"""The people of a --roster file, which says whose each repository is."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rlgrade.classroom.roster.students import Roster, Student


@dataclass
class Member:
    """A row of the roster. Staff chose the `identifier`: a name, an email or a number."""

    identifier: str
    user: str
    name: str
    team: str
    # From the export's own list: the repository of their last attempt, and whether that was late.
    credited_with: str = ""
    is_late: bool = False
    is_staff: bool = False

    @property
    def student(self) -> Student:
        email = self.identifier if "@" in self.identifier else ""
        is_id = bool(email or re.fullmatch(r"\S*\d\S*", self.identifier))
        name = self.name if is_id or not self.identifier else self.identifier
        name = name or self.identifier or self.user
        sid = "" if email or " " in self.identifier else self.identifier
        return Student(self.user.lower() or self.identifier, name, sid, email)


def leave_out_staff(roster: Roster, members: Sequence[Member]) -> None:
    """Takes out the staff, and the work that is theirs alone, whichever export brought it."""
    staff = {member.student.key for member in members if member.is_staff}
    roster.in_classroom50 = [each for each in roster.in_classroom50 if each.key not in staff]
    roster.students = {key: each for key, each in roster.students.items() if key not in staff}
    for key, submission in list(roster.submissions.items()):
        submission.authors = [each for each in submission.authors if each.key not in staff]
        if not submission.authors:
            del roster.submissions[key]
            roster.notices.append(f"{key} is not graded: the roster lists its owner as staff.")


def enrol_members(roster: Roster, members: Sequence[Member]) -> None:
    """Adds the students who are listed, in the --roster file or the export, but have no work."""
    listed = [member.student for member in members if not member.is_staff]
    for student in [*listed, *roster.in_classroom50]:
        roster.students.setdefault(student.key, student)
