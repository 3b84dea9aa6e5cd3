"""Telling whose work each file of an export is."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Collection, Sequence
from pathlib import Path

from rlgrade.classroom import blackboard, brightspace, canvas, classroom50, github, moodle
from rlgrade.classroom.cells import table_in, text_of
from rlgrade.classroom.gradescope import METADATA, read_metadata
from rlgrade.classroom.plain import check_is_plain
from rlgrade.classroom.roster import Entries, Layout, Roster, Student, Submission
from rlgrade.classroom.storage import Kind, Storage
from rlgrade.faults import SetupError

_GRADESCOPE = re.compile(r"submission_\d+")
_CLUTTER = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")
_MAX_WRAPPERS = 5


def read_roster(
    storage: Storage,
    assignment: str,
    layout: Layout | None = None,
    skip: Collection[str] = (),
    canvas_ids: Collection[str] = (),
    students: Collection[str] = (),
    members: Sequence[github.Member] = (),
) -> Roster:
    """`skip` holds the paths of staff's own files. A gradebook's `canvas_ids`, and the keys of
    the `students` of earlier exports, settle names that could be read in two ways. `members`
    are those of a roster of GitHub Classroom or Classroom 50.
    """
    folder, kinds = _unwrapped(storage, assignment, skip, students)
    entries = {
        name: folder + name + ("/" if kind == "folder" else "")
        for name, kind in kinds.items()
        if kind != "link"
    }
    files = [name for name in entries if kinds[name] == "file"]
    canvas_files = canvas.canvas_files(files, canvas_ids)
    scored = classroom50.take_scores(entries, storage) if layout in (None, "github") else []
    members = github.merged(members, scored)
    is_github = layout == "github" or bool(scored)
    slug = github.slug_of(folder, entries, storage, members, is_sure=is_github)
    if not layout:
        roster = Roster(_layout_of(entries, canvas_files.values()) if slug is None else "github")
    else:
        roster = Roster(layout)
    roster.in_classroom50 = [member.student for member in scored]
    if roster.layout == "plain" and not layout:
        check_is_plain(entries, storage, assignment, students)
    roster.notices += [
        f"Not unpacked, because its path leaves the zip: {path[:200]}"
        for path in storage.unsafe_paths[:20]
    ]
    if roster.layout == "gradescope":
        _take_gradescope(roster, entries, storage)
    elif roster.layout == "canvas":
        canvas.take(roster, entries, canvas_files)
    elif roster.layout == "moodle":
        moodle.take(roster, entries)
    elif roster.layout == "blackboard":
        blackboard.take(roster, entries, storage)
    elif roster.layout == "brightspace":
        brightspace.take(roster, entries)
    elif roster.layout == "github":
        github.take(roster, entries, slug or "", members)
    stray = [] if roster.layout == "plain" else ["The export does not say whose this is."]
    for name, path in entries.items():
        owner = name if path.endswith("/") else posixpath.splitext(name)[0]
        roster.add(Submission(name, {name: path}, notes=[*stray]), Student(owner, owner))
    for name in (name for name, kind in kinds.items() if kind == "link"):
        known = roster.submissions.get(name)
        if known is None:
            roster.add(known := Submission(name, {}), Student(name, name))
        known.notes.append(f"{name} is a link, which is never followed.")
    if not roster.submissions:
        raise SetupError("The export holds no submissions.")
    return roster


def read_members(path: Path) -> list[github.Member]:
    """The students in a roster of GitHub Classroom or of Classroom 50."""
    if "github_username" in text_of(path).lower():
        return github.members_in(table_in(path, github.ROSTER_COLUMNS, "GitHub Classroom's roster"))
    what = "GitHub Classroom's roster, with its column github_username, or Classroom 50's"
    return classroom50.members_in(table_in(path, classroom50.ROSTER_COLUMNS, what))


def _unwrapped(
    storage: Storage, assignment: str, skip: Collection[str], students: Collection[str]
) -> tuple[str, dict[str, Kind]]:
    def listing(folder: str) -> dict[str, Kind]:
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
        if (
            is_one_student
            or is_clone
            or any(x.fullmatch(name) for x in (_GRADESCOPE, moodle.NAME, brightspace.NAME))
        ):
            break
        folder, kinds = f"{folder}{name}/", inside
    return folder, kinds


def _layout_of(entries: Entries, on_canvas: Collection[canvas.CanvasFile]) -> Layout:
    if METADATA in entries:
        return "gradescope"
    if any(map(moodle.NAME.fullmatch, entries)):
        return "moodle"
    # In ann_2026_01_hw.py and bob_2026_01_hw.py the numbers are no ids.
    ids, people = {x.user for x in on_canvas}, {(x.user, x.name) for x in on_canvas}
    is_canvas = 2 * len(on_canvas) > len(entries) and len(ids) == len(people)
    # Blackboard's names may read as Canvas's, and one file on Canvas may have any name.
    if sum(map(bool, map(blackboard.NAME.fullmatch, entries))) > is_canvas * len(entries) / 2:
        return "blackboard"
    if any(map(brightspace.NAME.fullmatch, entries)):
        return "brightspace"
    return "canvas" if is_canvas else "plain"


def _take_gradescope(roster: Roster, entries: Entries, storage: Storage) -> None:
    if METADATA not in entries:
        raise SetupError(f"The export has no {METADATA}, so it is not Gradescope's.")
    with storage.open(entries.pop(METADATA)) as file:
        for submission, authors in read_metadata(file):
            key = submission.key
            if key in entries:
                submission.parts = {key: entries.pop(key)}
            else:
                submission.notes.append(f"{METADATA} lists {key}, but the export lacks its folder.")
            roster.add(submission, *authors or [Student(key, key)])
