"""Moodle's download, `<name>_<number>_assignsubmission_<plugin>`, and how it meets the worksheet.

The name and number are a participant's or, with group submissions, a group's. The two kinds of
number are counted apart, so a number alone says nothing.
"""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime

from rlgrade.classroom.exports.platforms.base import (
    Counting,
    Delivery,
    Export,
    GradebookPlatform,
    own_name,
)
from rlgrade.classroom.exports.platforms.moodle_worksheet import (
    Worksheet,
    grade_column,
    is_worksheet,
)
from rlgrade.classroom.roster.gradebook import Gradebook, Line
from rlgrade.classroom.roster.students import ClassSubmission, Roster, Student
from rlgrade.faults import SetupError

_NAME = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_(?P<plugin>[a-z0-9]+)(?:_(?P<file>.*))?"
)
# What Moodle's clean_filename drops, and the rest of an HTML entity once its & is gone.
_NOT_IN_FOLDER_NAMES = re.compile(r"""amp;|lt;|gt;|quot;|[\x00-\x1f&<>"`|':\\/_\s]""")


class Moodle(GradebookPlatform):
    layout = "moodle"
    folder_name = _NAME
    without_times = (
        "Moodle's times are in its grading worksheet: download that in English, with the export, "
        "and give it to --gradebook."
    )
    without_gradebook = "For a zip of the feedback, give Moodle's grading worksheet to --gradebook."
    gradebook_description = "Moodle's grading worksheet (Identifier, ..., Grade, Maximum grade)"
    caps_scores = True
    import_advice = (
        "Import it before the feedback files. Moodle skips grades that have changed since the "
        "worksheet was downloaded, also by feedback files or an earlier import: then give a fresh "
        "worksheet to --gradebook, or tick 'Allow updating records that have been modified more "
        "recently'."
    )
    extensions_notice = "Those in Moodle's worksheet are applied."

    def recognises(self, export: Export) -> bool:
        return any(map(_NAME.fullmatch, export.entries))

    def read(self, export: Export, roster: Roster) -> None:
        """Takes the folders or files with one name and number for a submission."""
        entries = export.entries
        for entry in list(entries):
            if match := _NAME.fullmatch(entry):
                key = "_".join(filter(None, [match["name"], match["id"]]))
                if key not in roster.submissions:
                    roster.add(ClassSubmission(key, {}), Student(match["id"] or key, match["name"]))
                parts = roster.submissions[key].parts
                name = own_name(match["file"] or match["plugin"])
                parts[entry if name in parts else name] = entries.pop(entry)

    def notes_on(self, own: list[ClassSubmission]) -> list[str]:
        """Notes any sign that the worksheet and the export were not downloaded together."""
        times = [each.listed_at for each in own if each.listed_at]
        if len(set(times)) < len(times):
            return [
                "Two of their uploads have one time. If Moodle's worksheet is older than the last, "
                "download it again."
            ]
        return [
            f"Moodle's time for this work has gone from {each.listed_times[0]:%Y-%m-%d %H:%M} to "
            f"{each.listed_at:%Y-%m-%d %H:%M}. If they have uploaded since, download the work "
            "again."
            for each in own
            if len(each.listed_times) > 1 and each.listed_at == max(times)
        ]

    def read_gradebook(
        self, header: list[str], rows: list[list[str]], assignment: str, column: str | None
    ) -> Gradebook | None:
        titles = [title.strip() for title in header]
        if not is_worksheet(titles, rows):
            return None
        if "\ufffd" in "".join(titles):
            raise SetupError("Moodle could not read its column titles. Save it as CSV UTF-8.")
        book = Gradebook("moodle", [titles], grade_column(titles, rows, column))
        sheet = Worksheet(titles, rows, book.column)
        for row in rows:
            row[sheet.identifier_column], number = sheet.identifier(row)
            who = sheet.name(row), sheet.student_number(row), sheet.email(row)
            book.lines.append(Line(row, number, *who, sheet.profile(row), sheet.maximum(row)))
        return book

    def owners(self, roster: Roster, book: Gradebook) -> Callable[[Student], list[Line]]:
        return _FolderOwners(roster, book).lines_of

    def annotate(self, roster: Roster, book: Gradebook) -> None:
        sheet = _worksheet(book)
        for line in book.lines:
            roster.students[line.student].due = sheet.due(line.cells)
            roster.students[line.student].notes += sheet.notes(line.cells)

    def listed_times(self, book: Gradebook) -> dict[str, datetime]:
        sheet = _worksheet(book)
        return {x.student: time for x in book.lines if (time := sheet.handed_in(x.cells))}

    def returned_columns(self, book: Gradebook) -> Sequence[int]:
        return _worksheet(book).returned_columns

    def deliveries(
        self, roster: Roster, book: Gradebook | None, counting: Counting
    ) -> Iterator[Delivery]:
        """One page for each participant or each group. Only the worksheet tells which it is."""
        if not book:
            return
        owners = _FolderOwners(roster, book)
        if not (owners.are_groups or _worksheet(book).has_groups):
            for line in book.lines:
                name = f"Participant_{line.id}_assignsubmission_file_/feedback.html"
                yield Delivery(name, [line.student], is_shared=False)
            return
        groups = defaultdict(list)
        for line in book.lines:
            work = counting[line.student]
            groups[_group_page(work) if work and owners.are_groups else ""].append(line.student)
        for name, members in groups.items():
            work = counting[members[0]]
            readers = owners.lines_of(work.authors[0]) if name and work else []
            yield Delivery(name, members, are_all_known=len(readers) == len(members))


def _worksheet(book: Gradebook) -> Worksheet:
    return Worksheet(book.head[0], [line.cells for line in book.lines], book.column)


class _FolderOwners:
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
        sheet = _worksheet(book)
        self._lines = _by_participant(folders, book, sheet)
        self.are_groups = False
        for column in sheet.group_columns:
            # Moodle's column of groups comes after those of the profile, so the later wins a tie.
            lines = _by_group(folders, book, column)
            if lines != self._lines and len(lines) >= len(self._lines):
                self._lines, self.are_groups = lines, True

    def lines_of(self, folder: Student) -> list[Line]:
        """The worksheet's lines for the number and name that a folder has."""
        return self._lines.get((folder.key, folder.name), [])


_Found = dict[tuple[str, str], list[Line]]


def _by_participant(folders: Iterable[Student], book: Gradebook, sheet: Worksheet) -> _Found:
    by_id = {line.id: line for line in book.lines}
    return {
        (folder.key, folder.name): [line]
        for folder in folders
        if (line := by_id.get(folder.key))
        and (_is_named(folder, line, sheet) or _is_hidden(folder, line, sheet))
    }


def _by_group(folders: Iterable[Student], book: Gradebook, column: int) -> _Found:
    """The lines of each folder whose name is that of just one group, and of no other folder."""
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


def _is_hidden(folder: Student, line: Line, sheet: Worksheet) -> bool:
    """Whether anonymous marking has named the line's folder, as in Participant_101."""
    hidden = _as_folder(f"{folder.name} {line.id}")
    identifier = line.cells[sheet.identifier_column]
    return any(_as_folder(text).startswith(hidden) for text in (identifier, line.name))


def _is_named(folder: Student, line: Line, sheet: Worksheet) -> bool:
    """Whether the folder has the line's name, as far as a zip and a spreadsheet keep it."""
    letters = _ascii_letters(folder.name)
    words = list(map(_ascii_letters, line.name.split()))
    if any(words):
        return all(word in letters for word in words)
    if sheet.has_groups:  # a group's name may have no such letters either
        return _as_folder(line.name) in _as_folder(folder.name)
    return not letters


def _ascii_letters(text: str) -> str:
    """The letters a to z of a text. Only those get through a zip and a spreadsheet unharmed."""
    return re.sub(r"[^a-z]", "", unicodedata.normalize("NFC", text).lower())


def _group_page(submission: ClassSubmission) -> str:
    """The name under which Moodle gives a feedback file to every member of a group.

    It is empty for the "Default group", which has no number, and for work from elsewhere.
    """
    if submission.layout != "moodle" or not re.search(r"_\d+$", submission.exported_as):
        return ""
    return f"{submission.exported_as}_assignsubmission_file/feedback.html"
