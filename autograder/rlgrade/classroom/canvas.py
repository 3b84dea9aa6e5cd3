"""The names in a Canvas download: `<name>[_LATE]_<user id>_<attachment id>_<file>`.

A group's name may end in a number and a file's may begin with one, so `team_1_502_9002_hw.py` has
two readings. There is no third, as Canvas removes `_<number>_` from inside a name.
"""

from __future__ import annotations

import re
import statistics
import unicodedata
from collections.abc import Collection
from typing import NamedTuple

from rlgrade.classroom.roster import Entries, Roster, Student, Submission, own_name

_AFTER_NAME = (
    r"_??(?P<late>(?<![^_])(?:LATE|late)_)?(?<![^_])(?P<id>\d+|anon_[A-Za-z0-9]{5})_"
    r"(?:(?P<attachment>\d+)_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
)
_FIRST_READING = re.compile(r"(?P<name>.*?)" + _AFTER_NAME)
_GROUP_NUMBER_DIGITS = 2
# Canvas and browsers number a file that they have seen before.
_COPY_NUMBER = re.compile(r"(?<=.)(?:-\d{1,3}| ?\(\d{1,3}\))+(?=\.\w+$)")


class CanvasFile(NamedTuple):
    """One reading of a name. `other_user` is that of another, which could not be ruled out."""

    name: str
    user: str
    attachment: int
    own_name: str
    is_late: bool
    other_user: str = ""


def canvas_files(names: list[str], users: Collection[str]) -> dict[str, CanvasFile]:
    """Those of the names that are Canvas's. `users` are the ids in its gradebook, if known."""
    readings = {name: found for name in names if (found := _readings(name))}
    for name, found in readings.items():
        readings[name] = [each for each in found if each.user in users] or found
    sure = [found[0] for found in readings.values() if len(found) == 1]
    usual = [statistics.median(each) for each in zip(*map(_digits, sure))]

    def likelier(first: CanvasFile, second: CanvasFile) -> CanvasFile:
        """The one whose ids are as long as the others'; or else a short number is a group's."""
        one, other = (sum(abs(a - b) for a, b in zip(_digits(x), usual)) for x in (first, second))
        is_group = len(first.user) <= _GROUP_NUMBER_DIGITS < min(_digits(second))
        if other < one or (other == one and is_group):
            first, second = second, first
        return first._replace(other_user=second.user)

    return {name: likelier(*found) if found[1:] else found[0] for name, found in readings.items()}


def _readings(name: str) -> list[CanvasFile]:
    first = _FIRST_READING.fullmatch(name)
    if not first:
        return []
    longer_name = rf"(?P<name>.{{{first.end('id')}}})"
    is_open = first["id"].isdigit() and not first["late"]
    second = re.fullmatch(longer_name + _AFTER_NAME, name) if is_open else None
    return [
        CanvasFile(
            m["name"], m["id"], int(m["attachment"] or 0), m["file"] or m["page"], bool(m["late"])
        )
        for m in (first, second)
        if m
    ]


def _digits(file: CanvasFile) -> tuple[int, int]:
    return len(file.user), len(str(file.attachment))


def take(roster: Roster, entries: Entries, files: dict[str, CanvasFile]) -> None:
    """The files of one user are a submission."""
    for entry, file in sorted(files.items(), key=lambda each: -each[1].attachment):
        key = f"{file.name}_{file.user}".lstrip("_")
        if key not in roster.submissions:
            late = ["Canvas marks it as late."] if file.is_late else []
            roster.add(Submission(key, {}, notes=late), Student(file.user, file.name or file.user))
        submission, path, given = roster.submissions[key], entries.pop(entry), file.own_name
        if file.attachment and not submission.returned_as:
            submission.returned_as = f"{file.user}_{file.attachment}"
        if file.other_user:
            submission.notes.append(
                f"{entry} is taken as user {file.user}'s, but might be user {file.other_user}'s."
            )
        name = own_name(_COPY_NUMBER.sub("", given))
        if name in submission.parts:
            submission.notes.append(f"Handed in {name} more than once; left out the older {given}.")
        else:
            submission.parts[name] = path


def page_name(submission: Submission) -> str:
    """The name under which Canvas returns a file with this work, to all of its group."""
    return f"{submission.returned_as}_feedback.html"


def is_named_after(submission: Submission, student: str) -> bool:
    """Whether the files' names start with this student's name, and so not with a group's.

    A file has the name without spaces or signs, and not always in the gradebook's order.
    """
    file, book = (
        sorted(re.sub(r"[\W_]", "", unicodedata.normalize("NFC", name).casefold()))
        for name in (submission.authors[0].name, student)
    )
    return bool(book) and file == book
