"""Who handed in what."""

from __future__ import annotations

import hashlib
import re
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal

from rlgrade.judge.results import printable

Layout = Literal["gradescope", "canvas", "moodle", "blackboard", "brightspace", "github", "plain"]


@dataclass
class ClassSubmission:
    """One piece of work. `parts` maps a name in it to its file or folder in the export.

    Without parts there is nothing to grade, and the notes say why. `days_late` and `graded_with`
    are from the run on Gradescope, which knew the student's own due date. `handed_in` has a zone
    only if the export gives one.
    """

    key: str
    parts: dict[str, str]
    handed_in: datetime | None = None
    earlier_score: float | None = None
    days_late: int | None = None
    notes: list[str] = field(default_factory=list)
    graded_with: dict[str, str] = field(default_factory=dict)

    # As its export has it, before any gradebook. The key may differ, as it is the folder's.
    exported_as: str = ""
    authors: list[Student] = field(default_factory=list)
    layout: Layout = "plain"
    export: str = ""
    arrival: int = 1  # higher for work that a later export brought

    # The times that gradebooks have given it, of which the last holds.
    listed_times: list[datetime] = field(default_factory=list)
    # How a file's name must start for its platform to return the file with this work.
    returned_as: str = ""

    # The digest that names its copy in the out folder, or else why none could be made.
    work: str = ""
    refusal: str = ""
    damage: str = ""
    # The digest of that copy without its documents and pictures.
    code: str = ""

    @property
    def listed_at(self) -> datetime | None:
        return self.listed_times[-1] if self.listed_times else None

    @property
    def is_only_in_export(self) -> bool:
        """Whether it has files of which the out folder has never tried to make a copy."""
        return bool(self.parts) and not (self.work or self.refusal or self.damage)

    @property
    def attachment(self) -> int:
        """The platform's number for its newest file, which grows with each upload, or else 0."""
        return int(self.returned_as.rpartition("_")[2] or 0)

    @property
    def file_name(self) -> str:
        return f"{file_stem(self.key)}.json"


@dataclass
class Student:
    """A student. `key` is their id here, and stays the same in a later export."""

    key: str
    name: str
    sid: str = ""
    email: str = ""
    submissions: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # Their own due date in the gradebook, on the local clock.
    due: datetime | None = None

    def __post_init__(self) -> None:
        self.key, self.name, self.sid, self.email = (
            " ".join(printable(text).split())
            for text in (self.key, self.name, self.sid, self.email)
        )


@dataclass
class Roster:
    """Students and their submissions. The `notices` are about an export as a whole."""

    layout: Layout
    students: dict[str, Student] = field(default_factory=dict)
    submissions: dict[str, ClassSubmission] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    # Those whom the export itself lists, with or without work.
    in_classroom50: list[Student] = field(default_factory=list)

    def add(self, submission: ClassSubmission, *authors: Student) -> None:
        """Takes in a submission of the export that is being read."""
        submission.exported_as, submission.layout = submission.key, self.layout
        submission.authors = list(authors)
        self.submissions[submission.key] = submission
        for author in authors:
            self.enrol(author, submission)

    def enrol(self, student: Student, submission: ClassSubmission) -> Student:
        """Credits a student with a submission, and returns the roster's entry for them."""
        known = self.students.setdefault(student.key, replace(student, submissions=[], notes=[]))
        if submission.key not in known.submissions:
            known.submissions.append(submission.key)
        return known

    def work_of(self, student: str, layout: Layout) -> list[ClassSubmission]:
        """The submissions on one platform of the student with this key."""
        own = (self.submissions[key] for key in self.students[student].submissions)
        return [each for each in own if each.layout == layout]

    def name_of(self, student: Student) -> str:
        """The name, with the id if another student has that name too."""
        name = student.name.casefold()
        if sum(each.name.casefold() == name for each in self.students.values()) > 1:
            return f"{student.name} ({student.key})"
        return student.name

    def authors(self) -> dict[str, list[Student]]:
        """The students who are credited with each submission, by its key."""
        found: dict[str, list[Student]] = {key: [] for key in self.submissions}
        for student in self.students.values():
            for key in student.submissions:
                found[key].append(student)
        return found


def submitters_of(authors: list[Student]) -> list[str]:
    """The student numbers and emails that a worksheet's id is checked against."""
    return [text for author in authors for text in (author.sid, author.email) if text]


def file_stem(key: str) -> str:
    """A file name for a key that no other key gets, even on a file system that ignores case."""
    if re.fullmatch(r"[a-z0-9][a-z0-9_.-]{0,80}", key):
        return key
    digest = hashlib.sha256(ascii(key).encode()).hexdigest()[:8]
    return f"{re.sub(r'[^A-Za-z0-9]+', '_', key)[:60].strip('_')}+{digest}"
