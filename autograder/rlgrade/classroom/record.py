"""The out folder, and what it keeps of a run so that later commands need no arguments again."""

from __future__ import annotations

import json
import os
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from datetime import datetime, tzinfo
from pathlib import Path
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

from pydantic import TypeAdapter

from rlgrade.classroom.adjustments import Adjustments
from rlgrade.classroom.edition import Edition
from rlgrade.classroom.github import Member
from rlgrade.classroom.gradebook import Gradebook
from rlgrade.classroom.migration import RECORD_STEPS
from rlgrade.classroom.overrides_migration import OVERRIDES_STEPS
from rlgrade.classroom.roster import Roster, Student, Submission
from rlgrade.classroom.zones import check_offset_is_enough
from rlgrade.faults import SetupError
from rlgrade.files import is_disk_full, write_atomically
from rlgrade.judge.results import Results, Stamp
from rlgrade.settings import Settings

T = TypeVar("T")
# The steps from each format version to the next: a file's version is one more than it has steps.
_Steps = Sequence[Callable[[dict[str, Any]], dict[str, Any]]]
_RESULTS = TypeAdapter(Results)


@dataclass
class Question:
    """An exercise that is the same question for all. A written one may have a model answer."""

    text: str
    is_written: bool = False
    model_answer: str = ""


@dataclass
class Copy:
    """Submissions that a person should compare. The first two are set side by side."""

    submissions: list[str]
    # The share of the shorter one's own code that the other has too.
    likeness: float
    # The exercises on which they give the same wrong answers, as few others do.
    rare_bugs: list[str]

    @property
    def evidence(self) -> str:
        bugs = f", and the same rare wrong answers in {', '.join(self.rare_bugs)}"
        return f"{self.likeness:.0%} alike after renaming{bugs * bool(self.rare_bugs)}"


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
    `written` has the digests of the outputs, by name; format version 1 kept none.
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
    questions: dict[str, Question] = field(default_factory=dict)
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

    def __post_init__(self) -> None:
        if self.due and self.timezone:
            # Each time that has no zone takes the due date's, and so follows the clocks.
            self.due = self.due.astimezone(ZoneInfo(self.timezone))

    @property
    def is_from_an_older_release(self) -> bool:
        """Whether this release has yet to make a class run into the folder."""
        return not self.prefers_gradable_work

    @property
    def zone(self) -> tzinfo | None:
        """The zone in which a time without an offset is read."""
        if self.timezone:
            return ZoneInfo(self.timezone)
        return self.due.tzinfo if self.due else None

    def stamp_of(self, submission: Submission, results: Results) -> Stamp | None:
        """What a stored result was made from. A fault has none, and so is always tried again."""
        if results.verdict == "fault":
            return None
        return results.extra_data.get("stamp") or self.stamps.get(submission.key)

    @property
    def outputs(self) -> list[str]:
        """Those that are known before anything is graded."""
        book = [self.gradebook.file_name] if self.gradebook else []
        return ["grades.csv", "report.html", *book]

    @property
    def written_questions(self) -> list[str]:
        """Those that need a mark."""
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

    def find(self, who: str) -> Student:
        """By id, email, name or submission; failing that, by a part of the name."""
        wanted, students = who.strip().casefold(), self.roster.students.values()
        found = (
            [s for s in students if wanted == s.key.casefold()]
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


@dataclass
class _Overrides:
    students: dict[str, Adjustments] = field(default_factory=dict)


class OutFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.grades = path / "grades.csv"
        self.report = path / "report.html"
        self.results = path / "results"
        self.work = path / "work"
        self.extracts = path / "extracts"
        self.scratch = path / ".scratch"
        self._record = path / "class.json"
        self._overrides = path / "overrides.json"

    @contextmanager
    def held(self) -> Iterator[None]:
        """For one command at a time, with a private scratch folder."""
        if (encoding := sys.getfilesystemencoding()) != "utf-8":
            raise SetupError(
                f"This locale's encoding is {encoding}, which cannot hold every student's name. "
                "Set PYTHONUTF8=1, and run the command again."
            )
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(self.path / ".lock", "w") as lock:
            if sys.platform != "win32":
                import fcntl

                try:
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    raise SetupError(f"Another rlgrade command is using {self.path}.") from None
            self._tidy()  # after a run that was killed
            self.scratch.mkdir(mode=0o700)
            try:
                yield
            except OSError as error:
                if is_disk_full(error):
                    error.filename = error.filename or str(self.path)
                raise
            finally:
                self._tidy()

    @contextmanager
    def reopened(self) -> Iterator[Record]:
        """Holds the folder of a finished run."""
        self.finished_record()  # a wrong folder is to get no lock file
        with self.held():
            yield self.finished_record()

    def _tidy(self) -> None:
        shutil.rmtree(self.scratch, ignore_errors=True)
        for pattern in (".*.partial", "results/.*.partial", "extracts/.*.partial"):
            for leftover in self.path.glob(pattern):
                leftover.unlink()

    def result_path(self, submission: Submission) -> Path:
        return self.results / submission.file_name

    def result(self, submission: Submission) -> Results | None:
        try:
            results = _RESULTS.validate_json(self.result_path(submission).read_bytes())
        except (FileNotFoundError, ValueError):
            return None
        return results if "verdict" in results.extra_data else None

    def record(self) -> Record | None:
        advice = "Restore it, or grade each export again into a new folder with its overrides.json."
        return _read(self._record, Record, RECORD_STEPS, advice)

    def finished_record(self) -> Record:
        record = self.record()
        if record is None:
            raise SetupError(f"{self.path} is not the --out folder of rlgrade class.")
        if not record.finished:
            raise SetupError(f"The run in {self.path} has not finished. Run rlgrade class again.")
        return record

    def save_record(self, record: Record) -> None:
        _write(self._record, asdict(record), RECORD_STEPS)

    def overrides(self) -> dict[str, Adjustments]:
        advice = "It holds marks and manual scores: please repair it."
        stored = _read(self._overrides, _Overrides, OVERRIDES_STEPS, advice)
        return stored.students if stored else {}

    def save_overrides(
        self, overrides: dict[str, Adjustments], record: Record | None = None
    ) -> None:
        """Raises SetupError, and stores nothing, if a new extension needs the class's time zone.

        `record` is the class's, if that is newer than the stored one.
        """
        known = {key: each.extension for key, each in self.overrides().items()}
        new = {
            key: each.extension
            for key, each in overrides.items()
            if each.extension != known.get(key)
        }
        if new and (record := record or self.record()):
            check_offset_is_enough(record, new)
        kept = {key: overrides[key] for key in sorted(overrides) if overrides[key]}
        _write(self._overrides, asdict(_Overrides(kept)), OVERRIDES_STEPS)


def _read(path: Path, kind: type[T], steps: _Steps, advice: str) -> T | None:
    if not os.path.exists(path):
        return None
    try:
        stored = json.loads(path.read_text("utf-8-sig"))
        if not isinstance(stored, dict) or "version" not in stored:
            raise ValueError("It has no version.")
        if stored["version"] not in range(1, len(steps) + 2):
            raise SetupError(
                f"{path} has format version {stored['version']}, and this rlgrade reads up to "
                f"{len(steps) + 1}."
            )
        for step in steps[stored["version"] - 1 :]:
            stored = step(stored)
        return TypeAdapter(kind).validate_python(stored)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise SetupError(f"{path} is damaged. {advice}\n{error}") from None


def _write(path: Path, content: dict[str, Any], steps: _Steps) -> None:
    # json, unlike pydantic, can write a file name that is not UTF-8.
    text = json.dumps(
        {"version": len(steps) + 1, **content},
        indent=1,
        default=datetime.isoformat,
    )
    write_atomically(path, text.encode() + b"\n")
