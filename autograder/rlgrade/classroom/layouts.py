"""Telling whose work each file of an export is."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Collection, Sequence

from rlgrade.classroom import blackboard, brightspace, github
from rlgrade.classroom.canvas_names import CanvasFile, canvas_files
from rlgrade.classroom.gradescope import METADATA, read_metadata
from rlgrade.classroom.plain import check_is_plain
from rlgrade.classroom.roster import Entries, Layout, Roster, Student, Submission, own_name
from rlgrade.classroom.storage import Kind, Storage
from rlgrade.faults import SetupError

_GRADESCOPE = re.compile(r"submission_\d+")
_MOODLE = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_(?P<plugin>[a-z0-9]+)(?:_(?P<file>.*))?"
)
# Canvas and browsers number a file that they have seen before.
_COPY_NUMBER = re.compile(r"(?<=.)(?:-\d{1,3}| ?\(\d{1,3}\))+(?=\.\w+$)")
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
    are those of a GitHub Classroom roster.
    """
    folder, kinds = _unwrapped(storage, assignment, skip, students)
    entries = {
        name: folder + name + ("/" if kind == "folder" else "")
        for name, kind in kinds.items()
        if kind != "link"
    }
    canvas = canvas_files([name for name in entries if kinds[name] == "file"], canvas_ids)
    slug = github.slug_of(folder, entries, storage, members, is_sure=layout == "github")
    roster = Roster(layout or ("github" if slug else _layout_of(entries, canvas.values())))
    if roster.layout == "plain" and not layout:
        check_is_plain(entries, storage, assignment, students)
    roster.notices += [
        f"Not unpacked, because its path leaves the zip: {path[:200]}"
        for path in storage.unsafe_paths[:20]
    ]
    if roster.layout == "gradescope":
        _take_gradescope(roster, entries, storage)
    elif roster.layout == "canvas":
        _take_canvas(roster, entries, canvas)
    elif roster.layout == "moodle":
        _take_moodle(roster, entries)
    elif roster.layout == "blackboard":
        blackboard.take(roster, entries, storage)
    elif roster.layout == "brightspace":
        brightspace.take(roster, entries)
    elif roster.layout == "github":
        github.take(roster, entries, slug, members)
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
            or any(x.fullmatch(name) for x in (_GRADESCOPE, _MOODLE, brightspace.NAME))
        ):
            break
        folder, kinds = f"{folder}{name}/", inside
    return folder, kinds


def _layout_of(entries: Entries, canvas: Collection[CanvasFile]) -> Layout:
    if METADATA in entries:
        return "gradescope"
    if any(map(_MOODLE.fullmatch, entries)):
        return "moodle"
    # In ann_2026_01_hw.py and bob_2026_01_hw.py the numbers are no ids.
    ids, people = {each.user for each in canvas}, {(each.user, each.name) for each in canvas}
    is_canvas = 2 * len(canvas) > len(entries) and len(ids) == len(people)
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


def _take_canvas(roster: Roster, entries: Entries, files: dict[str, CanvasFile]) -> None:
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


def _take_moodle(roster: Roster, entries: Entries) -> None:
    for entry in list(entries):
        if match := _MOODLE.fullmatch(entry):
            key = "_".join(filter(None, [match["name"], match["id"]]))
            if key not in roster.submissions:
                roster.add(Submission(key, {}), Student(match["id"] or key, match["name"]))
            parts = roster.submissions[key].parts
            name = own_name(match["file"] or match["plugin"])
            parts[entry if name in parts else name] = entries.pop(entry)
