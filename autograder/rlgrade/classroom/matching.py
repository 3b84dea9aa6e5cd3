"""Finding the students of an export in a gradebook. A doubtful match is no match."""

from __future__ import annotations

import unicodedata
from collections import Counter, defaultdict
from dataclasses import replace

from rlgrade.classroom import moodle
from rlgrade.classroom.gradebook import Gradebook, Line
from rlgrade.classroom.roster import Layout, Roster, Student

_NOT_FOUND = "Not found in the gradebook: enter this score by hand."


def match_students(roster: Roster, book: Gradebook) -> None:
    """Afterwards each line has its student, and the roster has everybody.

    A line that has a student already keeps that key, by which a manual score is stored.
    """
    work = [(each, author) for each in roster.submissions.values() for author in each.authors]
    index = _Index(roster, book)
    taken = {line.student for line in book.lines}

    def claim(line: Line, key: str) -> None:
        line.student = line.student or (f"{book.system}-{line.id}" if key in taken else key)
        taken.add(line.student)

    roster.students, not_found = {}, []
    for submission, author in work:
        lines = index.lines_of(author, submission.layout)
        not_found += [] if lines else [(submission, author)]
        for line in lines:
            claim(line, line.id if submission.layout == book.system else author.key)
            name = author.name if submission.layout == "gradescope" else line.name
            known = Student(line.student, name, author.sid or line.sid, author.email or line.email)
            roster.enrol(known, submission)
    for submission, author in not_found:
        if submission.layout == book.system and author.key in index.by_id:
            author = replace(author, key=submission.exported_as)
        elif author.key in taken:
            author = replace(author, key=f"{submission.layout}-{author.key}")
        roster.enrol(author, submission).notes = [_NOT_FOUND]
    taken |= set(roster.students)
    for line in book.lines:
        # The key that the student's work will have, if a later export holds it.
        own = line.id if roster.layout == book.system else line.email.lower() or line.sid or line.id
        claim(line, own)
        absent = Student(line.student, line.name, line.sid, line.email)
        student = roster.students.setdefault(absent.key, absent)
        if book.system == "moodle":
            student.due = book.worksheet.due(line.cells)
            student.notes += book.worksheet.notes(line.cells)


class _Index:
    """A gradebook's lines, by all that an export may know a student by."""

    def __init__(self, roster: Roster, book: Gradebook) -> None:
        self._book = book
        self._owners = moodle.Owners(roster, book) if book.system == "moodle" else None
        self.by_id = {line.id: line for line in book.lines}
        self._by_other: dict[str, list[Line]] = defaultdict(list)
        for line in book.lines:
            for text in dict.fromkeys(map(_plain, filter(None, line.others))):
                self._by_other[text].append(line)
        authors = [author for each in roster.submissions.values() for author in each.authors]
        emails = Counter({each.key: _plain(each.email) for each in authors}.values())
        self._shared = {email for email, people in emails.items() if people > 1}

    def lines_of(self, student: Student, layout: Layout) -> list[Line]:
        if layout != self._book.system:
            ids = [_plain(text) for text in (student.email, student.sid, student.key) if text]
            found = [self._by_other.get(text, []) for text in ids if text not in self._shared]
            if layout == "plain":  # a file may be named by the id in grades.csv
                found.append([line for line in self._book.lines if line.student == student.key])
            return next((lines for lines in found if len(lines) == 1), [])
        if self._owners:
            return self._owners.lines_of(student)
        return [self.by_id[student.key]] if student.key in self.by_id else []


def _plain(text: str) -> str:
    """Spreadsheets drop an id's leading zeros, and Moodle turns underscores into spaces."""
    return unicodedata.normalize("NFC", text).casefold().replace("_", " ").strip().lstrip("0")
