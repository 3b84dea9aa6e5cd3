"""Canvas: its download, its gradebook, and the zip in which it takes feedback back.

A file in the download is named `<name>[_LATE]_<user id>_<attachment id>_<file>`.
A group's name may end in a number and a file's may begin with one, so `team_1_502_9002_hw.py` has
two readings. There is no third, as Canvas removes `_<number>_` from inside a name.
"""

from __future__ import annotations

import re
import statistics
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rlgrade.classroom.cells import number_in
from rlgrade.classroom.exports.platforms.base import (
    Counting,
    Delivery,
    Export,
    GradebookPlatform,
    own_name,
)
from rlgrade.classroom.roster.gradebook import Gradebook, Line
from rlgrade.classroom.roster.students import ClassSubmission, Roster, Student
from rlgrade.faults import SetupError

_AFTER_NAME = (
    r"_??(?P<late>(?<![^_])(?:LATE|late)_)?(?<![^_])(?P<id>\d+|anon_[A-Za-z0-9]{5})_"
    r"(?:(?P<attachment>\d+)_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
)
_FIRST_READING = re.compile(r"(?P<name>.*?)" + _AFTER_NAME)
_GROUP_NUMBER_DIGITS = 2
# Canvas and browsers number a file that they have seen before.
_COPY_NUMBER = re.compile(r"(?<=.)(?:-\d{1,3}| ?\(\d{1,3}\))+(?=\.\w+$)")
_CANVAS_PEOPLE = (
    *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
    *("Integration ID", "Root Account", "Section"),
)
_CANVAS_ASSIGNMENT = re.compile(r"(.*) \((\d+)\)")


class CanvasFile(NamedTuple):
    """One reading of a name. `other_user` is that of another, which could not be ruled out."""

    name: str
    user: str
    attachment: int
    own_name: str
    is_late: bool
    other_user: str = ""


def _canvas_files(export: Export) -> dict[str, CanvasFile]:
    """The likeliest reading of each file that has a name of Canvas's. Its gradebook helps."""
    names = [name for name, path in export.entries.items() if not path.endswith("/")]
    book = export.gradebook
    users = {line.id for line in book.lines} if book and book.system == "canvas" else set()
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


class Canvas(GradebookPlatform):
    layout = "canvas"
    numbers_uploads = True
    gradebook_description = "Canvas's gradebook export (Student, ID, ..., Section)"
    # Canvas's importer would take a byte-order mark for a part of the first title.
    gradebook_encoding = "utf-8"

    def recognises(self, export: Export) -> bool:
        files = _canvas_files(export).values()
        # In ann_2026_01_hw.py and bob_2026_01_hw.py the numbers are no ids.
        ids, people = {x.user for x in files}, {(x.user, x.name) for x in files}
        return 2 * len(files) > len(export.entries) and len(ids) == len(people)

    def read(self, export: Export, roster: Roster) -> None:
        """Takes the files of one user for a submission."""
        entries, files = export.entries, _canvas_files(export)
        for entry, file in sorted(files.items(), key=lambda each: -each[1].attachment):
            key = f"{file.name}_{file.user}".lstrip("_")
            if key not in roster.submissions:
                late = ["Canvas marks it as late."] if file.is_late else []
                roster.add(
                    ClassSubmission(key, {}, notes=late), Student(file.user, file.name or file.user)
                )
            submission, path, given = roster.submissions[key], entries.pop(entry), file.own_name
            if file.attachment and not submission.returned_as:
                submission.returned_as = f"{file.user}_{file.attachment}"
            if file.other_user:
                submission.notes.append(
                    f"{entry} is taken as user {file.user}'s, but might be user "
                    f"{file.other_user}'s."
                )
            name = own_name(_COPY_NUMBER.sub("", given))
            if name in submission.parts:
                submission.notes.append(
                    f"Handed in {name} more than once; left out the older {given}."
                )
            else:
                submission.parts[name] = path

    def read_gradebook(
        self, header: list[str], rows: list[list[str]], assignment: str, column: str | None
    ) -> Gradebook | None:
        spelling = {title.casefold(): title for title in _CANVAS_PEOPLE}
        titles = [" ".join(title.split()) for title in header]
        titles = [spelling.get(title.casefold(), title) for title in titles]
        if not ({"ID", "Section"} <= set(titles) and {"Student", "LastName"} & set(titles)):
            return None
        # Only this assignment's column goes back, so that no other grade is reset by the import.
        kept = [title for title in _CANVAS_PEOPLE if title in titles]
        kept.append(_canvas_column(titles, assignment, column))
        book = Gradebook("canvas", [kept], len(kept) - 1)
        out_of = None
        for row in rows:
            cells = [row[titles.index(title)].strip() for title in kept]
            by_title = dict(zip(kept, cells))
            if "Points Possible" in " ".join(cells[0].split()):
                out_of = number_in(cells[-1])
                book.head.append(cells)
            elif cells[0] or by_title["ID"]:
                name = ", ".join(cells[: kept.index("ID")])
                if not (number := re.fullmatch(r"(\d+)(?:[.,]0+)?", by_title["ID"])):
                    raise SetupError(
                        f"the ID of {name} is '{by_title['ID']}', not a whole number. If a "
                        "spreadsheet changed it, export the gradebook again."
                    )
                cells[kept.index("ID")] = number[1]
                sid, login = (by_title.get(title, "") for title in ("SIS User ID", "SIS Login ID"))
                book.lines.append(Line(cells, number[1], name, sid, login, [sid, login], None))
        for line in book.lines:
            line.out_of = out_of
        return book

    def owners(self, roster: Roster, book: Gradebook) -> Callable[[Student], list[Line]]:
        by_id = {line.id: [line] for line in book.lines}
        return lambda author: by_id.get(author.key, [])

    def deliveries(
        self, roster: Roster, book: Gradebook | None, counting: Counting
    ) -> Iterator[Delivery]:
        """One page for each attachment.

        Canvas gives it to the whole group, and its download does not say who that is.
        """
        by_attachment: dict[tuple[int, str], dict[str, ClassSubmission]] = defaultdict(dict)
        for student in counting:
            upload = _latest_upload(roster.work_of(student, self.layout))
            if upload and upload.returned_as:
                # Members who are graded one by one each have the group's attachment.
                by_attachment[upload.attachment, upload.work][student] = upload
            elif upload:
                yield Delivery("", [student])
        names = {line.student: line.name for line in book.lines} if book else {}
        for uploads in by_attachment.values():
            student, upload = next(iter(uploads.items()))
            name = f"{upload.returned_as}_feedback.html"
            if len(uploads) == 1 and _is_named_after(upload, names.get(student, "")):
                yield Delivery(name, [student], is_shared=False)
                continue
            # What counts may be work that a member handed in alone, or with others.
            is_theirs = all(
                (work := counting[member]) and work.exported_as == latest.exported_as
                for member, latest in uploads.items()
            )
            yield Delivery(name if is_theirs else "", list(uploads))

    def left_out_notices(self, names: str, has_gradebook: bool) -> list[str]:
        reason = "a page may go to a whole group, and goes only with an uploaded file"
        notices = [self._left_out(names, reason)]
        if not has_gradebook:
            notices.append(
                "With Canvas's gradebook as --gradebook, those who work alone are known."
            )
        return notices


def _latest_upload(own: list[ClassSubmission]) -> ClassSubmission | None:
    """A student's latest upload, whichever counts. Canvas ignores a page for an earlier one."""
    newest_file = max(own, key=lambda each: (each.attachment, each.arrival), default=None)
    # A text entry or a link has no attachment id, so only the order of the exports tells.
    candidates = [each for each in own if each is newest_file or not each.attachment]
    return max(candidates, key=lambda each: each.arrival, default=None)


def _canvas_column(titles: list[str], assignment: str, column: str | None) -> str:
    offered = [match for match in map(_CANVAS_ASSIGNMENT.fullmatch, titles) if match]
    wanted = " ".join((column or assignment).split()).casefold()
    found = [each for each in offered if wanted in map(str.casefold, (each[0], *each.groups()))]
    if len(found) != 1:
        likeliest_first = sorted(offered, key=lambda each: wanted not in each[1].casefold())
        raise SetupError(
            f"{'several columns are' if found else 'no column is'} called exactly "
            f"'{column or assignment}'. Choose one with --gradebook-column: "
            f"{'; '.join(each[0] for each in found or likeliest_first) or 'it has no assignments'}."
        )
    return found[0][0]


def _is_named_after(submission: ClassSubmission, student: str) -> bool:
    """Whether the files' names start with this student's name, and so not with a group's.

    A file has the name without spaces or signs, and not always in the gradebook's order.
    """
    file, book = (
        sorted(re.sub(r"[\W_]", "", unicodedata.normalize("NFC", name).casefold()))
        for name in (submission.authors[0].name, student)
    )
    return bool(book) and file == book
