"""The `submission_metadata.yml` of a Gradescope export."""

from __future__ import annotations

import math
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import datetime
from typing import IO, Annotated, Any

import yaml
from pydantic import (
    AliasPath,
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
)

from rlgrade.classroom.roster import Student, Submission
from rlgrade.faults import SetupError

METADATA = "submission_metadata.yml"
_NULLS = ("", "~", "null")


def _iso_time(ruby_time: Any) -> Any:
    """Ruby writes `2026-10-01 02:52:07.938335000 Z`."""
    return re.sub(r" (?=Z$|[+-]\d\d:?\d\d$)", "", str(ruby_time))


class _Record(BaseModel):
    model_config = ConfigDict(alias_generator=lambda name: f":{name}")


class _Submitter(_Record):
    name: str = ""
    sid: str = ""
    email: str = ""


class _Attempt(_Record):
    created_at: Annotated[AwareDatetime, BeforeValidator(_iso_time)] | None = None
    score: float | None = None


class _Entry(_Attempt):
    submitters: list[_Submitter] = []
    history: list[_Attempt] = []
    days_late: int | None = Field(
        default=None, validation_alias=AliasPath(":results", "extra_data", "late", "days")
    )
    graded_with: dict[str, str] = Field(
        default={}, validation_alias=AliasPath(":results", "extra_data", "graded_with")
    )


def read_metadata(file: IO[bytes]) -> Iterator[tuple[Submission, list[Student]]]:
    """The submissions have no parts yet."""
    try:
        for key, value in _top_level(file):
            yield _submission(key, value)
    except (yaml.YAMLError, zipfile.BadZipFile, zlib.error, RecursionError) as error:
        raise SetupError(f"{METADATA} is damaged. Export it again.\n{error}") from None


def _submission(key: str, value: Any) -> tuple[Submission, list[Student]]:
    try:
        entry = _Entry.model_validate(value)
    except ValidationError as error:
        where = "".join(map(str, error.errors()[0]["loc"][:1])) or "the entry"
        return Submission(key, {}, notes=[f"In {METADATA}, {where} cannot be read."]), []
    score = entry.score if entry.score is not None and math.isfinite(entry.score) else None
    submission = Submission(
        key, {}, entry.created_at, score, entry.days_late, [], entry.graded_with
    )
    if any(_is_after(each.created_at, entry.created_at) for each in entry.history):
        submission.notes.append("Gradescope has a newer attempt; this is the active one.")
    elif score == 0 and any(each.score for each in entry.history):
        submission.notes.append(
            "An earlier attempt earned points on Gradescope, but an export holds only the active "
            "one. If this one has no code, activate that attempt there, and export again."
        )
    authors = [
        Student(
            each.email.lower() or each.sid or f"{key}/{position}",
            each.name or each.email or key,
            each.sid,
            each.email,
        )
        for position, each in enumerate(entry.submitters, 1)
    ]
    if not authors:
        submission.notes.append(f"{METADATA} names no submitter.")
    return submission, authors


def _is_after(one: datetime | None, other: datetime | None) -> bool:
    return bool(one and other and one > other)


class _WithoutEndMarks:
    """A YAML file without its `...` lines: one may stand between two entries, with no `---`."""

    def __init__(self, file: IO[bytes]) -> None:
        self._lines = (line for line in file if line.rstrip() != b"...")

    def read(self, size: int = -1) -> bytes:
        return next(self._lines, b"")


def _top_level(file: IO[bytes]) -> Iterator[tuple[str, Any]]:
    """One entry at a time, as the file holds every result of every attempt.

    All values stay text: YAML would read the id 0123 as the number 83.
    """
    events = yaml.parse(_WithoutEndMarks(file), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    anchored: dict[str, Any] = {}

    def items() -> Iterator[Any]:
        for event in events:
            if isinstance(event, yaml.CollectionEndEvent):
                return
            yield value_of(event)

    def value_of(event: Any) -> Any:
        value: Any
        if isinstance(event, yaml.AliasEvent):
            return anchored.get(event.anchor or "")
        if isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in _NULLS else event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            value = list(items())
        else:
            pairs = items()
            value = {str(key): each for key, each in zip(pairs, pairs) if each is not None}
        if event.anchor:
            anchored[event.anchor] = value
        return value

    is_empty = True
    for event in events:
        if isinstance(event, yaml.MappingStartEvent):  # of each document
            is_empty, entries = False, items()
            yield from ((str(key), value) for key, value in zip(entries, entries))
        elif isinstance(event, yaml.NodeEvent):
            value_of(event)
    if is_empty:
        raise SetupError(f"{METADATA} lists no submissions. Export it again.")
