"""Gradescope's export: a folder for each submission, and `submission_metadata.yml`."""

from __future__ import annotations

import math
import re
from collections import defaultdict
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

from rlgrade.classroom.exports.platforms.base import Export, Platform
from rlgrade.classroom.roster.students import ClassSubmission, Roster, Student
from rlgrade.faults import GraderFault, SetupError

METADATA = "submission_metadata.yml"
_NULLS = ("", "~", "null")


def _iso_time(ruby_time: Any) -> Any:
    """Turns Ruby's `2026-10-01 02:52:07.938335000 Z` into a time that pydantic reads."""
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


class Gradescope(Platform):
    layout = "gradescope"
    folder_name = re.compile(r"submission_\d+")
    lists_authors = True
    numbers_uploads = True
    without_due_dates = (
        "the export holds no due dates, and the run on Gradescope marked nobody as late"
    )

    def recognises(self, export: Export) -> bool:
        return METADATA in export.entries

    def read(self, export: Export, roster: Roster) -> None:
        if METADATA not in export.entries:
            raise SetupError(f"The export has no {METADATA}, so it is not Gradescope's.")
        try:
            with export.storage.open(export.entries.pop(METADATA)) as file:
                listed = [_submission(key, value) for key, value in _top_level(file)]
        except (yaml.YAMLError, GraderFault, RecursionError) as error:
            raise SetupError(f"{METADATA} is damaged. Export it again.\n{error}") from None
        for submission, authors in listed:
            key = submission.key
            if key in export.entries:
                submission.parts = {key: export.entries.pop(key)}
            else:
                submission.notes.append(f"{METADATA} lists {key}, but the export lacks its folder.")
            roster.add(submission, *authors or [Student(key, key)])

    def identify(self, exported: list[ClassSubmission], known: list[ClassSubmission]) -> None:
        """Tells apart two people who have one email. Each keeps the key that they had, if any."""
        earlier, now = _by_email(known), _by_email(exported)
        for email, entries in now.items():
            before = earlier[email]
            is_shared = any(not _is_same(entries[0][1], author) for _, author in entries)
            people = [author for _, author in before]
            for name, author in entries:
                alike = [each for each in people if _is_same(each, author)]
                if not is_shared:  # a name or number may have been corrected
                    alike += [each for then, each in before if then == name]
                if alike:
                    author.key = alike[0].key
                elif is_shared or people:
                    author.key = f"{email}/{author.sid or author.name}"
                people.append(author)


def _by_email(submissions: list[ClassSubmission]) -> dict[str, list[tuple[str, Student]]]:
    """The authors who have each email, with the names of their submissions."""
    found = defaultdict(list)
    for submission in submissions:
        for author in (each for each in submission.authors if each.email):
            found[author.email.lower()].append((submission.exported_as, author))
    return found


def _is_same(one: Student, other: Student) -> bool:
    if one.sid and other.sid:
        return one.sid.casefold().lstrip("0") == other.sid.casefold().lstrip("0")
    return one.name.casefold() == other.name.casefold()


def _submission(key: str, value: Any) -> tuple[ClassSubmission, list[Student]]:
    try:
        entry = _Entry.model_validate(value)
    except ValidationError as error:
        where = "".join(map(str, error.errors()[0]["loc"][:1])) or "the entry"
        return ClassSubmission(key, {}, notes=[f"In {METADATA}, {where} cannot be read."]), []
    score = entry.score if entry.score is not None and math.isfinite(entry.score) else None
    submission = ClassSubmission(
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
    """Yields the file's entries one at a time, since it holds every result of every attempt.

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
