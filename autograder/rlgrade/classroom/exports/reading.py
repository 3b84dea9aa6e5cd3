"""Telling whose work each file of an export is."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from rlgrade.classroom.exports.platforms import PLATFORMS
from rlgrade.classroom.exports.platforms.base import Export
from rlgrade.classroom.exports.platforms.plain import add_by_name
from rlgrade.classroom.exports.storage import EntryKind, Storage
from rlgrade.classroom.roster.gradebook import Gradebook
from rlgrade.classroom.roster.members import Member
from rlgrade.classroom.roster.students import ClassSubmission, Layout, Roster, Student
from rlgrade.faults import SetupError

_CLUTTER = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")
_MAX_WRAPPERS = 5


def read_roster(
    storage: Storage,
    assignment: str,
    layout: Layout | None = None,
    skip: Collection[str] = (),
    gradebook: Gradebook | None = None,
    students: Collection[str] = (),
    members: Sequence[Member] = (),
) -> Roster:
    """Returns an export's submissions and their authors.

    `skip` holds the paths of staff's own files. The `gradebook`, the keys of the `students` of
    earlier exports and the `members` of a --roster file settle names that are in doubt.
    """
    folder, kinds = _unwrapped(storage, assignment, skip, students)
    entries = {name: path for name, path in storage.paths_in(folder).items() if name in kinds}
    export = Export(storage, folder, entries, assignment, gradebook, students, members)
    roster = Roster(layout or next(x.layout for x in PLATFORMS.values() if x.recognises(export)))
    roster.notices += [
        f"Not unpacked, because its path leaves the zip: {path[:200]}"
        for path in storage.unsafe_paths[:20]
    ]
    PLATFORMS[roster.layout].read(export, roster)
    add_by_name(export, roster, "The export does not say whose this is.")
    for name in (name for name, kind in kinds.items() if kind == "link"):
        if name not in roster.submissions:
            roster.add(ClassSubmission(name, {}), Student(name, name))
        roster.submissions[name].notes.append(f"{name} is a link, which is never followed.")
    if not roster.submissions:
        raise SetupError("The export holds no submissions.")
    return roster


def _unwrapped(
    storage: Storage, assignment: str, skip: Collection[str], students: Collection[str]
) -> tuple[str, dict[str, EntryKind]]:
    """The folder that holds the submissions, below any that only wrap it, and its entries."""

    def listing(folder: str) -> dict[str, EntryKind]:
        return {
            name: kind
            for name, kind in storage.entries(folder).items()
            if not (name.startswith(".") or name in _CLUTTER or folder + name in skip)
        }

    folder, kinds = "", listing("")
    for _ in range(_MAX_WRAPPERS):
        if list(kinds.values()) != ["folder"]:
            break
        (name,) = kinds
        inside = listing(f"{folder}{name}/")
        # Beside other work, a file with the skeleton's name is one student's among many.
        expected = {f"{assignment}.py", f"{assignment}.ipynb"}
        is_one_student = (
            name in students or "rlgrade_kit" in inside or set() < set(inside) <= expected
        )
        is_clone = ".git" in storage.entries(f"{folder}{name}/") and expected & set(inside)
        patterns = filter(None, (each.folder_name for each in PLATFORMS.values()))
        if is_one_student or is_clone or any(each.fullmatch(name) for each in patterns):
            break
        folder, kinds = f"{folder}{name}/", inside
    return folder, kinds
