"""The out folder: where each thing is kept, and reading and writing it."""

from __future__ import annotations

import json
import os
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter

from rlgrade.classroom.roster.students import ClassSubmission
from rlgrade.classroom.store.adjustments import Adjustments
from rlgrade.classroom.store.migration.formats import OVERRIDES_STEPS, RECORD_STEPS
from rlgrade.classroom.store.record import Record
from rlgrade.faults import SetupError
from rlgrade.files import is_disk_full, write_if_changed
from rlgrade.judge.results import Results

T = TypeVar("T")
# The steps from each format version to the next: a file's version is one more than it has steps.
_Steps = Sequence[Callable[[dict[str, Any]], dict[str, Any]]]
# Making an adapter takes far longer than using it.
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


@dataclass
class _Overrides:
    students: dict[str, Adjustments] = field(default_factory=dict)


class OutFolder:
    """The --out folder of a class."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.grades = path / "grades.csv"
        self.report = path / "report.html"
        self.results = path / "results"
        self.work = path / "work"
        self.extracts = path / "extracts"
        self.assessments = path / "assessments"
        self.scratch = path / ".scratch"
        self._record = path / "class.json"
        self._overrides = path / "overrides.json"

    @contextmanager
    def held(self) -> Iterator[None]:
        """Locks the folder against other commands, and gives it a private scratch folder."""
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
        """Holds the folder of a finished run, and gives its record."""
        self.finished_record()  # a wrong folder is to get no lock file
        with self.held():
            yield self.finished_record()

    def _tidy(self) -> None:
        shutil.rmtree(self.scratch, ignore_errors=True)
        for folder in (self.path, self.results, self.extracts, self.assessments):
            for leftover in folder.glob(".*.partial"):
                leftover.unlink()

    def result_path(self, submission: ClassSubmission) -> Path:
        return self.results / submission.file_name

    def result(self, submission: ClassSubmission) -> Results | None:
        """A submission's stored result. None if it is gone or damaged."""
        try:
            results: Results = _adapter(Results).validate_json(
                self.result_path(submission).read_bytes()
            )
        except (FileNotFoundError, ValueError):
            return None
        return results if "verdict" in results.extra_data else None

    def record(self) -> Record | None:
        """What class.json holds. None before the first run."""
        advice = "Restore it, or grade each export again into a new folder with its overrides.json."
        return _read(self._record, Record, RECORD_STEPS, advice)

    def finished_record(self) -> Record:
        """The record. Raises SetupError unless a run has finished here."""
        record = self.record()
        if record is None:
            raise SetupError(f"{self.path} is not the --out folder of rlgrade class.")
        if not record.finished:
            raise SetupError(f"The run in {self.path} has not finished. Run rlgrade class again.")
        return record

    def save_record(self, record: Record) -> None:
        _write(self._record, asdict(record), RECORD_STEPS)

    def overrides(self) -> dict[str, Adjustments]:
        """What staff have entered, by student."""
        advice = "It holds marks and manual scores: please repair it."
        stored = _read(self._overrides, _Overrides, OVERRIDES_STEPS, advice)
        return stored.students if stored else {}

    def save_overrides(self, overrides: dict[str, Adjustments]) -> None:
        kept = {key: overrides[key] for key in sorted(overrides) if overrides[key]}
        _write(self._overrides, asdict(_Overrides(kept)), OVERRIDES_STEPS)


def _read(path: Path, kind: type[T], steps: _Steps, advice: str) -> T | None:
    """Reads a file of any format version, migrating it. None if there is no such file."""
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
        return cast(T, _adapter(kind).validate_python(stored))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise SetupError(f"{path} is damaged. {advice}\n{error}") from None


def _write(path: Path, content: dict[str, Any], steps: _Steps) -> None:
    # json, unlike pydantic, can write a file name that is not UTF-8.
    text = json.dumps(
        {"version": len(steps) + 1, **content},
        indent=1,
        default=datetime.isoformat,
    )
    write_if_changed(path, text.encode() + b"\n")
