"""Telling whose work each file of an export is."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Collection

from rlgrade.classroom.gradescope import METADATA, read_metadata
from rlgrade.classroom.roster import Layout, Roster, Student, Submission
from rlgrade.classroom.storage import Kind, Storage
from rlgrade.faults import SetupError

_GRADESCOPE = re.compile(r"submission_\d+")
_CANVAS = re.compile(
    r"(?P<name>.*?)_??(?P<late>(?<![^_])(?:LATE|late)_)?(?<![^_])(?P<id>\d+|anon_[A-Za-z0-9]{5})_"
    r"(?:(?P<attachment>\d+)_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
)
_MOODLE = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_(?P<plugin>[a-z0-9]+)(?:_(?P<file>.*))?"
)
# Canvas and browsers number a file that they have seen before.
_COPY_NUMBER = re.compile(r"(?<=.)(?:-\d{1,3}| ?\(\d{1,3}\))+(?=\.\w+$)")
_CLUTTER = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")
_MAX_WRAPPERS = 5

# The path in the export, by name. A folder's ends in a slash.
Entries = dict[str, str]


def read_roster(
    storage: Storage, assignment: str, layout: Layout | None = None, skip: Collection[str] = ()
) -> Roster:
    """`skip` holds the paths of staff's own files."""
    folder, kinds = _unwrapped(storage, assignment, skip)
    entries = {
        name: folder + name + ("/" if kind == "folder" else "")
        for name, kind in kinds.items()
        if kind != "link"
    }
    roster = Roster(layout or _layout_of(entries))
    roster.notices += [
        f"Not unpacked, because its path leaves the zip: {path[:200]}"
        for path in storage.unsafe_paths[:20]
    ]
    if roster.layout == "gradescope":
        _take_gradescope(roster, entries, storage)
    elif roster.layout == "canvas":
        _take_canvas(roster, entries)
    elif roster.layout == "moodle":
        _take_moodle(roster, entries)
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
    storage: Storage, assignment: str, skip: Collection[str]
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
        is_one_student = "rlgrade_kit" in inside or set() < set(inside) <= expected
        if is_one_student or _GRADESCOPE.fullmatch(name) or _MOODLE.fullmatch(name):
            break
        folder, kinds = f"{folder}{name}/", inside
    return folder, kinds


def _layout_of(entries: Entries) -> Layout:
    if METADATA in entries:
        return "gradescope"
    if any(map(_MOODLE.fullmatch, entries)):
        return "moodle"
    canvas = list(_canvas_files(entries).values())
    # In ann_2026_01_hw.py and bob_2026_01_hw.py the numbers are no ids.
    ids, people = {each["id"] for each in canvas}, {(each["id"], each["name"]) for each in canvas}
    return "canvas" if 2 * len(canvas) > len(entries) and len(ids) == len(people) else "plain"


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


def _canvas_files(entries: Entries) -> dict[str, re.Match[str]]:
    matches = {name: _CANVAS.fullmatch(name) for name in entries if not entries[name].endswith("/")}
    return {name: match for name, match in matches.items() if match}


def _take_canvas(roster: Roster, entries: Entries) -> None:
    files = _canvas_files(entries)
    for entry in sorted(files, key=lambda name: -int(files[name]["attachment"] or 0)):
        match = files[entry]
        key = f"{match['name']}_{match['id']}".lstrip("_")
        if key not in roster.submissions:
            late = ["Canvas marks it as late."] if match["late"] else []
            author = Student(match["id"], match["name"] or match["id"])
            roster.add(Submission(key, {}, notes=late), author)
        submission, path = roster.submissions[key], entries.pop(entry)
        given = match["file"] or match["page"]
        name = _own_name(_COPY_NUMBER.sub("", given))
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
            name = _own_name(match["file"] or match["plugin"])
            parts[entry if name in parts else name] = entries.pop(entry)


def _own_name(name: str) -> str:
    """What follows a prefix may be anything, and is about to be joined to a folder."""
    return name.replace(":", "_") if name.strip(".") else "_"
