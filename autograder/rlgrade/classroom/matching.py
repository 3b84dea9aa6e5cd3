"""Finding the students of an export in a gradebook. A doubtful match is no match."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from rlgrade.classroom.gradebook import Gradebook, Line
from rlgrade.classroom.roster import Roster, Student


def match_students(roster: Roster, book: Gradebook) -> None:
    """Afterwards each line has its student, and the roster has everybody."""
    is_same_system = roster.layout == book.system
    by_id = {line.id: line for line in book.lines}
    by_other: dict[str, list[Line]] = defaultdict(list)
    for line in book.lines:
        for text in dict.fromkeys(map(_plain, filter(None, line.others))):
            by_other[text].append(line)
    exported, roster.students = roster.students, {}

    def lines_of(student: Student) -> list[Line]:
        if not is_same_system:
            ids = [student.email, student.sid, student.key]
            found = (by_other.get(_plain(text), []) for text in ids if text)
            return next((lines for lines in found if len(lines) == 1), [])
        line = by_id.get(student.key)
        if book.system == "canvas":
            return [line] if line else []
        # A Moodle group's folder has the group's number, which may also be some participant's.
        if members := by_other.get(_plain(student.name)):
            return members
        return [line] if line and _is_named(student, line) else []

    for student in exported.values():
        lines = lines_of(student)
        if not lines:
            student.notes.append("Not found in the gradebook: enter this score by hand.")
            if is_same_system and student.key in by_id:
                student.key = student.submissions[0]
            roster.students[student.key] = student
        for line in lines:
            line.student = line.student or (line.id if is_same_system else student.key)
            name = student.name if roster.layout == "gradescope" else line.name
            known = Student(
                line.student, name, student.sid or line.sid, student.email or line.email
            )
            roster.students.setdefault(line.student, known).submissions += student.submissions
    for line in book.lines:
        if not line.student:
            absent = Student(_key_of(line, is_same_system), line.name, line.sid, line.email)
            if absent.key in roster.students:
                absent.key = f"{book.system}-{line.id}"
            line.student = absent.key
            roster.students[absent.key] = absent


def _key_of(line: Line, is_same_system: bool) -> str:
    """The one that the student will have if a later export holds their work."""
    return line.id if is_same_system else line.email.lower() or line.sid or line.id


def _plain(text: str) -> str:
    """Spreadsheets drop an id's leading zeros, and Moodle turns underscores into spaces."""
    return unicodedata.normalize("NFC", text).casefold().replace("_", " ").strip().lstrip("0")


def _is_named(student: Student, line: Line) -> bool:
    folder = "".join(_words([student.name]))
    words = _words(line.name.split())
    return all(word in folder for word in words) if any(words) else not folder


def _words(texts: Iterable[str]) -> list[str]:
    """Only ASCII letters get through both a zip and a spreadsheet unharmed."""
    return [re.sub(r"[^a-z]", "", unicodedata.normalize("NFC", text).lower()) for text in texts]
