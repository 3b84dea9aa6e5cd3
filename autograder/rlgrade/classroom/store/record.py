"""What class.json keeps of a run, so that later commands need no arguments again."""

from __future__ import annotations

import hmac
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from pathlib import Path
from zoneinfo import ZoneInfo

from rlgrade.classroom.roster.gradebook import Gradebook
from rlgrade.classroom.roster.members import Member
from rlgrade.classroom.roster.students import ClassSubmission, Roster, Student
from rlgrade.classroom.store.edition import Edition
from rlgrade.classroom.store.rubric import Rubric
from rlgrade.faults import SetupError
from rlgrade.judge.results import Results, Stamp, printable
from rlgrade.settings import Settings


@dataclass
class QuotedQuestion:
    """An exercise that is the same question for all. A written one may have a model answer."""

    text: str
    is_written: bool = False
    model_answer: str = ""


@dataclass
class EarlierWork:
    """A submission in an earlier year's out folder, with the digest of its work and its author."""

    folder: str
    submission: str
    work: str
    name: str

    def __str__(self) -> str:
        return printable(f"{self.name} in {self.folder}")


@dataclass
class Copy:
    """Submissions that a person should compare. The first two are set side by side."""

    submissions: list[str]
    # The share of the shorter one's own code that the other has too, or 0 if that is not alike.
    likeness: float
    # The exercises on which they give the same wrong answers, as few others do.
    rare_bugs: list[str]
    # The same share for each written answer that is alike.
    answers: dict[str, float] = field(default_factory=dict)
    is_identical: bool = False
    # If given, it is this that the submissions are like.
    earlier: EarlierWork | None = None

    @property
    def evidence(self) -> str:
        if self.is_identical:
            return "the same functions and written answers, word for word"
        found = [f"code {self.likeness:.0%} alike after renaming"] if self.likeness else []
        if self.rare_bugs:
            found.append(f"the same rare wrong answers in {', '.join(self.rare_bugs)}")
        found += [f"answers to {name} {share:.0%} alike" for name, share in self.answers.items()]
        return "; ".join(found)


@dataclass
class LikenessSearch:
    """What the search for copies covered, and what it found in earlier years' out folders."""

    earlier_folders: list[str] = field(default_factory=list)
    earlier_copies: list[Copy] = field(default_factory=list)
    # The code that students were given.
    handed_out: str = ""
    # How many submissions were compared, and how many of this class's were too short.
    submissions: int = 0
    earlier_submissions: int = 0
    short_code: int = 0
    short_answers: dict[str, int] = field(default_factory=dict)


@dataclass
class Published:
    """A student's score and the grader's own, as grades.csv last had them."""

    name: str
    score: float | None
    graded_score: float | None


@dataclass
class Record:
    """All that is known of a class but its results and adjustments.

    `assignment` is a built-in name or a full path, and `title` its name. `export` is the latest.
    `written` has the digests of the outputs, by name, or is None if they are not known.
    """

    assignment: str
    title: str
    export: str
    staff_files: list[str]
    settings: Settings
    points: dict[str, float]
    says: dict[str, str]
    roster: Roster
    edition: Edition
    gradebook: Gradebook | None = None
    due: datetime | None = None
    finished: bool = False
    gradebook_column: str | None = None
    written: dict[str, list[str]] | None = field(default_factory=dict)
    questions: dict[str, QuotedQuestion] = field(default_factory=dict)
    github_roster: list[Member] = field(default_factory=list)
    copies: list[Copy] = field(default_factory=list)
    # What the homework file itself said, so that a later run can tell what was edited in it.
    homework_settings: Settings = field(default_factory=Settings)
    # The name of the class's time zone, if staff have given it.
    timezone: str | None = None
    # The due date as staff typed it, if that was without an offset. It follows the zone.
    local_due: datetime | None = None
    # By student. None if the folder has not kept them.
    published: dict[str, Published] | None = field(default_factory=dict)
    # By submission, for the results that carry none themselves.
    stamps: dict[str, Stamp] = field(default_factory=dict)
    # Whether a later upload that cannot be graded gives way to an earlier one that can.
    prefers_gradable_work: bool = True
    # By written question, for those that have one.
    rubrics: dict[str, Rubric] = field(default_factory=dict)
    # The exercises that are code and have points.
    functions: list[str] = field(default_factory=list)
    # Whether marking/ hides who wrote what. The secret that its ids come from is drawn once.
    is_anonymous: bool = False
    marking_secret: str = ""
    comparison: LikenessSearch = field(default_factory=LikenessSearch)

    def __post_init__(self) -> None:
        if self.due and self.timezone:
            # Each time that has no zone takes the due date's, and so follows the clocks.
            self.due = self.due.astimezone(ZoneInfo(self.timezone))

    @property
    def zone(self) -> tzinfo | None:
        """The zone in which a time without an offset is read."""
        if self.timezone:
            return ZoneInfo(self.timezone)
        return self.due.tzinfo if self.due else None

    def stamp_of(self, submission: ClassSubmission, results: Results) -> Stamp | None:
        """What a stored result was made from. A fault has none, and so is always tried again."""
        if results.verdict == "fault":
            return None
        return results.extra_data.get("stamp") or self.stamps.get(submission.key)

    @property
    def outputs(self) -> list[str]:
        """The names of the outputs that are known before anything is graded."""
        book = [self.gradebook.file_name] if self.gradebook else []
        return ["grades.csv", "report.html", *book]

    @property
    def written_questions(self) -> list[str]:
        """The names of the questions that need a mark."""
        return [name for name, q in self.questions.items() if q.is_written and self.points[name]]

    @property
    def secrets(self) -> list[Path]:
        """What student code must not read, beside the out folder."""
        exports = [each.export for each in self.roster.submissions.values()]
        return [Path(each) for each in dict.fromkeys([self.export, *exports, *self.staff_files])]

    @property
    def total(self) -> float:
        """Full marks. A bonus comes on top."""
        return round(
            sum(x for name, x in self.points.items() if name not in self.settings.bonus), 2
        )

    def rubric_of(self, question: str) -> Rubric:
        return self.rubrics.get(question, Rubric())

    def masked(self, *facts: str) -> str:
        """A digest of some facts, which nobody can compute or trace back without the secret."""
        return hmac.digest(self.marking_secret.encode(), ascii(facts).encode(), "sha256").hex()[:10]

    def alias(self, question: str, key: str) -> str:
        """A student's or a group's id in anonymous marking. It is another for each question."""
        return f"anon-{self.masked('id', question, key)}"

    def check_exercise(self, name: str) -> None:
        if name not in self.points:
            raise SetupError(f"{self.title} has no {name}. It has {', '.join(self.points)}.")

    def find(self, who: str) -> Student:
        """The student with this id, alias, email, name or submission, or this part of a name."""
        wanted, students = who.strip().casefold(), self.roster.students.values()
        found = (
            [s for s in students if wanted == s.key.casefold()]
            or [
                s
                for s in students
                for x in self.written_questions
                if wanted == self.alias(x, s.key)
            ]
            or [
                s
                for s in students
                if wanted
                in map(str.casefold, filter(None, [s.sid, s.email, s.name, *s.submissions]))
            ]
            or [s for s in students if wanted in s.name.casefold() and not wanted.isdigit()]
        )
        if not found or not wanted:
            raise SetupError(f"No student is called '{who}'. Give an id from grades.csv.")
        if len(found) > 1:
            listed = "; ".join(f"{each.key} ({each.name})" for each in found[:10])
            raise SetupError(f"'{who}' fits {len(found)} students. Give one id: {listed}.")
        return found[0]
