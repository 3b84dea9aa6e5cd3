"""Moodle's download, `<name>_<number>_assignsubmission_<plugin>`, and how it meets the worksheet.

The name and number are a participant's or, with group submissions, a group's. The two kinds of
number are counted apart, so a number alone says nothing.
"""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime

from rlgrade.classroom.gradebook import Gradebook, Line
from rlgrade.classroom.roster import Entries, Roster, Student, Submission, own_name

NAME = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_(?P<plugin>[a-z0-9]+)(?:_(?P<file>.*))?"
)
# What Moodle's clean_filename drops, and the rest of an HTML entity once its & is gone.
_NOT_IN_FOLDER_NAMES = re.compile(r"""amp;|lt;|gt;|quot;|[\x00-\x1f&<>"`|':\\/_\s]""")


def take(roster: Roster, entries: Entries) -> None:
    """The folders or files with one name and number are a submission."""
    for entry in list(entries):
        if match := NAME.fullmatch(entry):
            key = "_".join(filter(None, [match["name"], match["id"]]))
            if key not in roster.submissions:
                roster.add(Submission(key, {}), Student(match["id"] or key, match["name"]))
            parts = roster.submissions[key].parts
            name = own_name(match["file"] or match["plugin"])
            parts[entry if name in parts else name] = entries.pop(entry)


class Owners:
    """Whose the folders of a class's downloads are, by the worksheet.

    Moodle names either all of them by participant or all by group. The reading that explains the
    most folders is taken for them all, so that no name or number can pass for the other kind.
    """

    def __init__(self, roster: Roster, book: Gradebook) -> None:
        folders = {
            (author.key, author.name): author
            for each in roster.submissions.values()
            if each.layout == "moodle"
            for author in each.authors
        }.values()
        self._lines = _by_participant(folders, book)
        self.are_groups = False
        for column in book.worksheet.group_columns:
            # Moodle's column of groups comes after those of the profile, so the later wins a tie.
            lines = _by_group(folders, book, column)
            if lines != self._lines and len(lines) >= len(self._lines):
                self._lines, self.are_groups = lines, True

    def lines_of(self, folder: Student) -> list[Line]:
        """The worksheet's lines for the number and name that a folder has."""
        return self._lines.get((folder.key, folder.name), [])


_Found = dict[tuple[str, str], list[Line]]


def _by_participant(folders: Iterable[Student], book: Gradebook) -> _Found:
    by_id = {line.id: line for line in book.lines}
    return {
        (folder.key, folder.name): [line]
        for folder in folders
        if (line := by_id.get(folder.key))
        and (_is_named(folder, line, book) or _is_hidden(folder, line, book))
    }


def _by_group(folders: Iterable[Student], book: Gradebook, column: int) -> _Found:
    """A folder's name must be that of just one group, and of no other group's folder."""
    groups: dict[str, dict[str, list[Line]]] = defaultdict(lambda: defaultdict(list))
    for line in book.lines:
        if group := line.cells[column].strip():
            groups[_as_folder(group)][group].append(line)
    by_name = defaultdict(list)
    for folder in folders:
        name = _as_folder(folder.name)
        # A spreadsheet turns the group 01 into 1.
        by_name[name if name in groups else name.lstrip("0")].append(folder)
    return {
        (found[0].key, found[0].name): lines
        for name, found in by_name.items()
        if len(found) == len(groups.get(name, {})) == 1
        for lines in groups[name].values()
    }


def _as_folder(text: str) -> str:
    """What is left of a name in a folder's, without case or spaces."""
    return _NOT_IN_FOLDER_NAMES.sub("", unicodedata.normalize("NFC", text).casefold())


def _is_hidden(folder: Student, line: Line, book: Gradebook) -> bool:
    """Anonymous marking names a folder Participant_101, whatever name the worksheet adds."""
    hidden = _as_folder(f"{folder.name} {line.id}")
    identifier = line.cells[book.worksheet.identifier_column]
    return any(_as_folder(text).startswith(hidden) for text in (identifier, line.name))


def _is_named(folder: Student, line: Line, book: Gradebook) -> bool:
    letters = _ascii_letters(folder.name)
    words = list(map(_ascii_letters, line.name.split()))
    if any(words):
        return all(word in letters for word in words)
    if book.worksheet.has_groups:  # a group's name may have no such letters either
        return _as_folder(line.name) in _as_folder(folder.name)
    return not letters


def _ascii_letters(text: str) -> str:
    """Only these get through both a zip and a spreadsheet unharmed."""
    return re.sub(r"[^a-z]", "", unicodedata.normalize("NFC", text).lower())


def take_times(roster: Roster, book: Gradebook, export: str) -> None:
    """Gives each student's work the time that a worksheet has for their latest submission."""
    for line in book.lines:
        own = [roster.submissions[key] for key in roster.students[line.student].submissions]
        own = [each for each in own if each.layout == "moodle"]
        if own and (time := book.worksheet.handed_in(line.cells)):
            _take_time(time, own, export)


def take_missed_times(roster: Roster, book: Gradebook, known: Collection[str]) -> None:
    """Gives the stored worksheet's times to `known` work that an older release left without one.

    The worksheet does not say which of several uploads its time is for, so those get none.
    """
    for line in book.lines:
        own = [roster.submissions[key] for key in roster.students[line.student].submissions]
        own = [each for each in own if each.layout == "moodle"]
        time = book.worksheet.handed_in(line.cells)
        if time and len(own) == 1 and own[0].key in known and not own[0].listed_times:
            own[0].listed_times.append(time)


def _take_time(time: datetime, own: list[Submission], export: str) -> None:
    """The worksheet need not have been downloaded together with the export."""
    exported = max(own, key=lambda each: (each.export == export, each.arrival))
    if exported.export == export and not exported.listed_times:
        for each in own:
            # That worksheet came ahead of its export: the time was never the earlier work's.
            if each.listed_at == time and len(each.listed_times) > 1:
                each.listed_times.pop()
        exported.listed_times.append(time)
    elif not any(time in each.listed_times for each in own):  # a known time is an old worksheet's
        latest = max(own, key=lambda each: each.arrival)
        if all(each.listed_times for each in own):
            latest = max(own, key=lambda each: (each.listed_times[-1], each.arrival))
        latest.listed_times.append(time)


def time_notes(own: list[Submission]) -> list[str]:
    """Signs, in one student's work, that the worksheet and the export are not of one day."""
    times = [each.listed_at for each in own if each.listed_at]
    if len(set(times)) < len(times):
        return [
            "Two of their uploads have one time. If Moodle's worksheet is older than the last, "
            "download it again."
        ]
    return [
        f"Moodle's time for this work has gone from {each.listed_times[0]:%Y-%m-%d %H:%M} to "
        f"{each.listed_at:%Y-%m-%d %H:%M}. If they have uploaded since, download the work again."
        for each in own
        if len(each.listed_times) > 1 and each.listed_at == max(times)
    ]


def participant_page(line: Line) -> str:
    """The name under which Moodle gives a feedback file to one student."""
    return f"Participant_{line.id}_assignsubmission_file_/feedback.html"


def group_page(submission: Submission) -> str:
    """The name under which Moodle gives a feedback file to every member of a group.

    It is empty for the "Default group", which has no number, and for work from elsewhere.
    """
    if submission.layout != "moodle" or not re.search(r"_\d+$", submission.exported_as):
        return ""
    return f"{submission.exported_as}_assignsubmission_file/feedback.html"
