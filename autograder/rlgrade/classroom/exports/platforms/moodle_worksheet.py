"""Moodle's grading worksheet: which column is which, and what a student's row says.

In English the titles tell, so the columns may stand in any order. In another language they must
stand in Moodle's order, and only the students, their groups and their grades are read.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import datetime

from rlgrade.classroom.cells import number_in, time_in
from rlgrade.faults import SetupError

Cells = Sequence[str]

_IDENTIFIER = re.compile(r"(?P<whole>\D+(?P<number>\d+))(?: \(.*\))?")
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")
_STUDENT_NUMBER = re.compile(r"[A-Za-z]{0,3}\d+")
_EXTENSION = re.compile(r"Extension granted until: (.+?)(?: - |$)")
_TIME_OR_NONE = re.compile(r"-|.*(\d{4}|\d:\d\d).*")
# The titles that are written back. Moodle would take "Feedback comments" as plain text in place of
# what staff have typed, and "Online text" is the student's to choose.
_RETURNED = (
    *("identifier", "full name", "email address", "status", "group", "grade", "maximum grade"),
    *("last modified (submission)", "last modified (grade)"),
)
# In English, any other column is a field of the student's profile, such as "ID number".
_NOT_OF_THE_PROFILE = (
    *(title for title in _RETURNED if title != "email address"),
    *("allow submissions from", "due date", "cut-off date", "time limit", "marker", "scale"),
    *("marking workflow state", "grade can be changed", "online text", "feedback comments"),
)


def is_worksheet(titles: Cells, rows: Sequence[Cells]) -> bool:
    """Whether these titles, and the rows below them, are a worksheet's."""
    if len(titles) < 4 or not (rows and all(titles[:4])) or _IDENTIFIER.fullmatch(titles[0]):
        return False
    return bool(_IDENTIFIER.fullmatch(rows[0][_position("identifier", titles) or 0].strip()))


def grade_column(titles: Cells, rows: Sequence[Cells], chosen: str | None) -> int:
    """The position of the column that takes the grade. `chosen` is a title that staff gave."""
    if chosen:
        found = [i for i, title in enumerate(titles) if title.casefold() == chosen.casefold()]
    else:
        grade = _position("grade", titles)
        found = _before_a_maximum(titles, rows) if grade is None else [grade]
        found = [i for i in found if Worksheet(titles, rows, i).maximum(rows[0])]
    if len(found) != 1:
        raise SetupError(
            "cannot tell which column takes the grade. It holds only numbers or blanks, with the "
            "maximum beside it: the assignment must be graded in points, not on a scale. "
            f"Choose one with --gradebook-column: {'; '.join(titles[2:])}."
        )
    return found[0]


def _before_a_maximum(titles: Cells, rows: Sequence[Cells]) -> list[int]:
    """The columns of numbers and blanks that stand before one with the same number in each row."""
    found = [
        i
        for i in range(2, len(titles) - 1)
        if len(maxima := {number_in(row[i + 1]) for row in rows}) == 1
        and all(maxima)
        and all(number_in(row[i]) is not None or not row[i].strip() for row in rows)
    ]
    return [i for i in found if i + 1 not in found]  # everybody may have the same grade


def _position(title: str, titles: Cells) -> int | None:
    return next((i for i, each in enumerate(titles) if each.casefold() == title), None)


class Worksheet:
    """Reads the cells of a row. `grade` is the position of the grade's column."""

    def __init__(self, titles: Cells, rows: Sequence[Cells], grade: int) -> None:
        self._titles = [title.casefold() for title in titles]
        self._rows = rows
        self._grade = grade
        self.is_english = "identifier" in self._titles
        self.identifier_column = _position("identifier", titles) or 0

    def _cell(self, row: Cells, title: str) -> str:
        return row[self._titles.index(title)].strip() if title in self._titles else ""

    def identifier(self, row: Cells) -> tuple[str, str]:
        """The identifier and its number, without any name that anonymous marking has added."""
        if not (match := _IDENTIFIER.fullmatch(cell := row[self.identifier_column].strip())):
            raise SetupError(f"'{cell}' is not an identifier such as 'Participant 123'.")
        return match["whole"], match["number"]

    def name(self, row: Cells) -> str:
        """The student's name or, with anonymous marking, their identifier."""
        if self.is_english:
            return self._cell(row, "full name") or self.identifier(row)[0]
        # The status then comes straight after the identifier.
        is_status = self._titles[1] == "status" or (" - " in row[1] and not self.email(row))
        return self.identifier(row)[0] if is_status or self._grade < 3 else row[1].strip()

    def profile(self, row: Cells) -> list[str]:
        """The cells that may hold the student's email, user name or number."""
        if not self.is_english:
            return [cell.strip() for cell in row[2 : self._grade]]
        return [
            cell.strip()
            for position, (title, cell) in enumerate(zip(self._titles, row))
            if title not in _NOT_OF_THE_PROFILE and position != self._grade
        ]

    def email(self, row: Cells) -> str:
        cells = [self._cell(row, "email address"), *self.profile(row)]
        return next(filter(_EMAIL.fullmatch, cells), "")

    def student_number(self, row: Cells) -> str:
        """The first cell of the profile that looks like a student's number, if any."""
        cells = [self._cell(row, "id number"), *self.profile(row)]
        return next(filter(_STUDENT_NUMBER.fullmatch, cells), "")

    def maximum(self, row: Cells) -> float | None:
        """The maximum grade, if it is a number."""
        if "maximum grade" in self._titles:
            return number_in(self._cell(row, "maximum grade"))
        return number_in(row[self._grade + 1]) if self._grade + 1 < len(row) else None

    @property
    def group_columns(self) -> list[int]:
        """The positions of the columns that may name a student's group."""
        if self.is_english:
            return [i for i, title in enumerate(self._titles) if title == "group"]
        return list(range(2, self._grade))

    @property
    def has_groups(self) -> bool:
        """Whether the titles show that the assignment takes group submissions."""
        return self.is_english and any(self._cell(row, "group") for row in self._rows)

    def handed_in(self, row: Cells) -> datetime | None:
        return time_in(self._cell(row, "last modified (submission)"))

    def due(self, row: Cells) -> datetime | None:
        """The later of the student's extension and their own due date, if they have either."""
        return max(filter(None, map(time_in, self._own_dates(row))), default=None)

    def _own_dates(self, row: Cells) -> list[str]:
        dates = [*_EXTENSION.findall(self._cell(row, "status")), self._cell(row, "due date")]
        return [each for each in dates if each not in ("", "-")]

    def notes(self, row: Cells) -> list[str]:
        """What staff should know of this student."""
        notes = []
        if self._cell(row, "status").startswith("Draft"):
            notes.append("The work is a draft in Moodle: it was never submitted for grading.")
        if not all(map(time_in, self._own_dates(row))):
            notes.append(
                "Their due date or extension in Moodle cannot be read. Give the worksheet as it "
                "was downloaded, or enter the date with rlgrade override --due."
            )
        if self._cell(row, "grade can be changed") == "No":
            notes.append(
                "The grade is locked or overridden in Moodle's gradebook, so an import skips it."
            )
        return notes

    @property
    def returned_columns(self) -> list[int]:
        """The positions of the columns that are written back."""

        def is_returned(position: int) -> bool:
            if self._titles[position] in _RETURNED or position == self._grade:
                return True
            if not self.is_english and position <= self._grade + 1:
                return True
            # An import needs the time of the last grade, whatever its title.
            return "last modified (grade)" not in self._titles and all(
                _TIME_OR_NONE.fullmatch(row[position].strip()) for row in self._rows
            )

        return list(filter(is_returned, range(len(self._titles))))
