"""An export of no known platform: one file or folder for each student, named by their id."""

from __future__ import annotations

import posixpath
import re
from collections import Counter

from rlgrade.classroom.exports.platforms.base import Export, Platform
from rlgrade.classroom.exports.storage import Storage
from rlgrade.classroom.roster.students import ClassSubmission, Roster, Student
from rlgrade.faults import SetupError

_TIME = re.compile(r"20\d\d\D?\d\d\D?\d\d\D{1,3}\d\d\D?\d\d|\d:?\d\d ?[AP]M\b")
_LISTING = re.compile(r"index\.html?|.*\.(csv|tsv|xlsx?|xml|ya?ml)", re.IGNORECASE)
_SPLITS = [re.compile(r"(.+?)[-_ ]+(.+)"), re.compile(r"(.+)[-_ ](.+)")]


class Plain(Platform):
    layout = "plain"

    def recognises(self, export: Export) -> bool:
        """Takes any export, but raises SetupError at a sign that it is laid out otherwise."""
        entries, storage, students = export.entries, export.storage, export.students
        unknown = {
            name: path
            for name, path in entries.items()
            if name not in students and posixpath.splitext(name)[0] not in students
        }
        files = [name for name, path in unknown.items() if not path.endswith("/")]
        classes = [
            n for n, path in unknown.items() if _holds_a_class(path, storage, export.assignment)
        ]
        half = len(entries) / 2
        for names, more_than, sign in [
            (list(filter(_LISTING.fullmatch, files)), 0, "a list stands among the work"),
            (list(filter(_TIME.search, unknown)), half, "its names hold times"),
            (_with_shared_ends(files), half, "a student seems to have several files"),
            (classes, half, "a folder seems to hold several students' work"),
        ]:
            if len(names) > more_than:
                raise SetupError(
                    f"The export's layout is not understood: {sign}, as with {names[0][:200]!r}. "
                    "Give each student one file or folder, named by their id. If it is so already, "
                    "add --layout plain."
                )
        return True

    def read(self, export: Export, roster: Roster) -> None:
        add_by_name(export, roster)


def add_by_name(export: Export, roster: Roster, *notes: str) -> None:
    """Takes each entry that is left for the work of a student with that name."""
    for name in list(export.entries):
        path = export.entries.pop(name)
        owner = name if path.endswith("/") else posixpath.splitext(name)[0]
        roster.add(ClassSubmission(name, {name: path}, notes=list(notes)), Student(owner, owner))


def _with_shared_ends(names: list[str]) -> list[str]:
    """The names that share their start with one other name and their end with another."""
    found = []
    for split in _SPLITS:
        halves = [match for match in map(split.fullmatch, names) if match]
        starts, ends = (Counter(match[half] for match in halves) for half in (1, 2))
        found.append([m[0] for m in halves if starts[m[1]] > 1 and ends[m[2]] > 1])
    return max(found, key=len)


def _holds_a_class(path: str, storage: Storage, assignment: str) -> bool:
    if not path.endswith("/"):
        return False
    own = {f"{assignment}.py", f"{assignment}.ipynb"}
    inside = storage.entries(path)
    folders = [n for n, kind in inside.items() if kind == "folder" and not n.startswith((".", "_"))]
    is_work = (bool(own & set(storage.entries(f"{path}{name}/"))) for name in folders)
    return not own & set(inside) and sum(is_work) > 1
