"""Finding the students of an export in a gradebook. A doubtful match is no match."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from rlgrade.classroom.gradebook import Gradebook, Line
from rlgrade.classroom.roster import Layout, Roster, Student

_NOT_FOUND = "Not found in the gradebook: enter this score by hand."
# What Moodle's clean_filename drops, and the rest of an HTML entity once its & is gone.
_NOT_IN_FOLDER_NAMES = re.compile(r"""amp;|lt;|gt;|quot;|[\x00-\x1f&<>"`|':\\/]""")


def match_students(roster: Roster, book: Gradebook) -> None:
    """Afterwards each line has its student, and the roster has everybody.

    A line that has a student already keeps that key, by which a manual score is stored.
    """
    work = [(each, author) for each in roster.submissions.values() for author in each.authors]
    index = _Index(book, [author for _, author in work])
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
        roster.students.setdefault(absent.key, absent)


def take_times(roster: Roster, book: Gradebook, export: str) -> None:
    """Gives a Moodle export's work the worksheet's times, unless it has been given one before.

    A later worksheet may speak of later work, and an old one of work that is here already.
    """
    for line in (each for each in book.lines if each.handed_in):
        own = [roster.submissions[key] for key in roster.students[line.student].submissions]
        if own and line.handed_in not in (each.listed_at for each in own):
            newest = max(own, key=lambda each: each.arrival)
            if newest.layout == "moodle" and newest.export == export:
                newest.listed_at = newest.listed_at or line.handed_in


class _Index:
    """A gradebook's lines, by all that an export may know a student by."""

    def __init__(self, book: Gradebook, authors: list[Student]) -> None:
        self._book = book
        self.by_id = {line.id: line for line in book.lines}
        self._by_other: dict[str, list[Line]] = defaultdict(list)
        self._by_folder: dict[str, set[str]] = defaultdict(set)
        for line in book.lines:
            for text in dict.fromkeys(map(_plain, filter(None, line.others))):
                self._by_other[text].append(line)
                self._by_folder[_as_folder(text)].add(text)
        emails = Counter({each.key: _plain(each.email) for each in authors}.values())
        self._shared = {email for email, people in emails.items() if people > 1}

    def lines_of(self, student: Student, layout: Layout) -> list[Line]:
        if layout != self._book.system:
            ids = [_plain(text) for text in (student.email, student.sid, student.key) if text]
            found = [self._by_other.get(text, []) for text in ids if text not in self._shared]
            if layout == "plain":  # a file may be named by the id in grades.csv
                found.append([line for line in self._book.lines if line.student == student.key])
            return next((lines for lines in found if len(lines) == 1), [])
        line = self.by_id.get(student.key)
        if layout == "canvas":
            return [line] if line else []
        # A Moodle group's folder has the group's number, which may also be some participant's.
        if groups := self._by_folder.get(_as_folder(student.name)):
            return self._by_other[min(groups)] if len(groups) == 1 else []
        return [line] if line and (_is_named(student, line) or _is_hidden(student, line)) else []


def _plain(text: str) -> str:
    """Spreadsheets drop an id's leading zeros, and Moodle turns underscores into spaces."""
    return unicodedata.normalize("NFC", text).casefold().replace("_", " ").strip().lstrip("0")


def _as_folder(text: str) -> str:
    return _plain("".join(_NOT_IN_FOLDER_NAMES.sub("", _plain(text)).split()))


def _is_hidden(student: Student, line: Line) -> bool:
    """Anonymous marking names a folder Participant_101, whatever name the worksheet adds."""
    hidden = _as_folder(f"{student.name} {line.id}")
    return any(_as_folder(text).startswith(hidden) for text in (line.cells[0], line.name))


def _is_named(student: Student, line: Line) -> bool:
    folder = "".join(_words([student.name]))
    words = _words(line.name.split())
    return all(word in folder for word in words) if any(words) else not folder


def _words(texts: Iterable[str]) -> list[str]:
    """Only ASCII letters get through both a zip and a spreadsheet unharmed."""
    return [re.sub(r"[^a-z]", "", unicodedata.normalize("NFC", text).lower()) for text in texts]
