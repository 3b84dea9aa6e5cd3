"""Finding the students of an export in a gradebook. A doubtful match is no match."""

from __future__ import annotations

import unicodedata
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import datetime

from rlgrade.classroom.exports.platforms import GRADEBOOK_PLATFORMS, PLATFORMS
from rlgrade.classroom.roster.gradebook import Gradebook, Line
from rlgrade.classroom.roster.students import ClassSubmission, Layout, Roster, Student

_NOT_FOUND = "Not found in the gradebook: enter this score by hand."


def match_students(roster: Roster, book: Gradebook) -> None:
    """Gives each line of the gradebook its student, and adds those without work to the roster.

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
        if not lines:
            not_found.append((submission, author))
        for line in lines:
            claim(line, line.id if submission.layout == book.system else author.key)
            name = author.name if PLATFORMS[submission.layout].lists_authors else line.name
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
        roster.students.setdefault(absent.key, absent)
    GRADEBOOK_PLATFORMS[book.system].annotate(roster, book)


class _Index:
    """A gradebook's lines, by all that an export may know a student by."""

    def __init__(self, roster: Roster, book: Gradebook) -> None:
        self._book = book
        self._owners = GRADEBOOK_PLATFORMS[book.system].owners(roster, book)
        self.by_id = {line.id: line for line in book.lines}
        self._by_other: dict[str, list[Line]] = defaultdict(list)
        for line in book.lines:
            for text in dict.fromkeys(map(_plain, filter(None, line.others))):
                self._by_other[text].append(line)
        authors = [author for each in roster.submissions.values() for author in each.authors]
        emails = Counter({each.key: _plain(each.email) for each in authors}.values())
        self._shared = {email for email, people in emails.items() if people > 1}

    def lines_of(self, student: Student, layout: Layout) -> list[Line]:
        """The lines of an author in an export of this layout. A group's author has several."""
        if layout != self._book.system:
            ids = [_plain(text) for text in (student.email, student.sid, student.key) if text]
            found = [self._by_other.get(text, []) for text in ids if text not in self._shared]
            if layout == "plain":  # a file may be named by the id in grades.csv
                found.append([line for line in self._book.lines if line.student == student.key])
            return next((lines for lines in found if len(lines) == 1), [])
        return self._owners(student)


def _plain(text: str) -> str:
    """An id without what is lost on its way here: its case, leading zeros and underscores."""
    return unicodedata.normalize("NFC", text).casefold().replace("_", " ").strip().lstrip("0")


def take_times(roster: Roster, book: Gradebook, export: str) -> None:
    """Gives each student's work the time that the gradebook has for their latest submission."""
    for student, time in GRADEBOOK_PLATFORMS[book.system].listed_times(book).items():
        if own := roster.work_of(student, book.system):
            _take_time(time, own, export)


def _take_time(time: datetime, own: list[ClassSubmission], export: str) -> None:
    """Gives a time to the upload that it is for. The gradebook may be older or newer."""
    exported = max(own, key=lambda each: (each.export == export, each.arrival))
    if exported.export == export and not exported.listed_times:
        for each in own:
            # That gradebook came ahead of its export: the time was never the earlier work's.
            if each.listed_at == time and len(each.listed_times) > 1:
                each.listed_times.pop()
        exported.listed_times.append(time)
    elif not any(time in each.listed_times for each in own):  # a known time is an old gradebook's
        latest = max(own, key=lambda each: each.arrival)
        if all(each.listed_times for each in own):
            latest = max(own, key=lambda each: (each.listed_times[-1], each.arrival))
        latest.listed_times.append(time)
