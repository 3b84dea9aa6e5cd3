"""Blackboard's download: `<title>_<user name>_attempt_<time>_<file>`, and a receipt for each."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from contextlib import suppress
from datetime import datetime

from rlgrade.classroom.exports.platforms.base import (
    Entries,
    Export,
    Platform,
    own_name,
    shared_start,
)
from rlgrade.classroom.exports.platforms.canvas import Canvas
from rlgrade.classroom.exports.storage import Storage
from rlgrade.classroom.roster.students import ClassSubmission, Roster, Student
from rlgrade.faults import GraderFault

_NAME = re.compile(
    r"(?P<whose>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))", re.DOTALL
)
_RECEIPT = re.compile(r"[^:\n]+: *(?P<name>.*) \((?P<user>[^()\n]+)\)\s*$", re.MULTILINE)


class Blackboard(Platform):
    layout = "blackboard"

    def recognises(self, export: Export) -> bool:
        own = sum(bool(_NAME.fullmatch(name)) for name in export.entries)
        # These names may also read as Canvas's, and one file on Canvas may have any name.
        return own > len(export.entries) / 2 or (own > 0 and not Canvas().recognises(export))

    def read(self, export: Export, roster: Roster) -> None:
        """Takes each attempt for a submission. Its time has no zone."""
        entries, storage = export.entries, export.storage
        attempts: dict[str, dict[str, Entries]] = defaultdict(lambda: defaultdict(dict))
        people: dict[str, Student] = {}
        receipts: dict[str, str] = {}
        for match in filter(None, map(_NAME.fullmatch, list(entries))):
            whose, path = match["whose"], entries.pop(match[0])
            parts = attempts[whose][match["time"]]
            if match["file"]:
                parts[own_name(match["file"])] = path
                continue
            receipts[whose] = path
            if (person := _person_in(path, storage)) and whose.endswith(f"_{person.key}"):
                people[whose] = person
        # Both a title and a user name may hold underscores.
        titles = Counter(whose.removesuffix(person.key) for whose, person in people.items())
        title = max(titles, key=titles.__getitem__, default=shared_start(attempts, "_"))
        for whose, by_time in attempts.items():
            user = whose.removeprefix(title)
            student = people.get(whose, Student(user, user))
            empty = [time for time, parts in by_time.items() if not parts]
            if len(empty) == len(by_time):  # the work may have been pasted into the text box
                by_time[empty.pop()]["receipt.txt"] = receipts[whose]
            notes = [f"The attempt of {time} has no files, and is left out." for time in empty]
            for time, parts in by_time.items():
                if parts:
                    submission = ClassSubmission(f"{student.key}_{time}", parts, notes=[*notes])
                    with suppress(ValueError):
                        submission.handed_in = datetime.strptime(time, "%Y-%m-%d-%H-%M-%S")
                    roster.add(submission, student)


def _person_in(receipt: str, storage: Storage) -> Student | None:
    """The student in a receipt, whose first line is `Name: Ann Fake (afake)`."""
    with (
        suppress(GraderFault, OSError, KeyError),
        storage.open(receipt) as file,
    ):
        if match := _RECEIPT.match(file.read(1000).decode("utf-8-sig", "replace")):
            return Student(match["user"], match["name"])
    return None
