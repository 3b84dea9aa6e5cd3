"""Canvas's gradebook and Moodle's grading worksheet: reading one, and filling it in."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

from rlgrade.classroom.cells import DELIMITERS, as_text, number_in, rows_in, shown, text_of
from rlgrade.classroom.moodle_worksheet import Worksheet, grade_column, is_worksheet
from rlgrade.faults import SetupError

_CANVAS_PEOPLE = (
    *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
    *("Integration ID", "Root Account", "Section"),
)
_CANVAS_ASSIGNMENT = re.compile(r"(.*) \((\d+)\)")
_ROWS_ABOVE_HEADER = 10


@dataclass
class Line:
    """A student's row. `others` are the cells that may hold a login or a number."""

    cells: list[str]
    id: str
    name: str
    sid: str
    email: str
    others: list[str]
    out_of: float | None
    student: str = ""


@dataclass
class Gradebook:
    """`head` holds the rows above the students', and `column` is the grade's."""

    system: Literal["canvas", "moodle"]
    head: list[list[str]]
    column: int
    lines: list[Line] = field(default_factory=list)

    @cached_property
    def worksheet(self) -> Worksheet:
        """For Moodle's: what else its lines say."""
        return Worksheet(self.head[0], [line.cells for line in self.lines], self.column)

    @property
    def file_name(self) -> str:
        return f"{self.system}-gradebook.csv"

    @property
    def what_was_filled(self) -> str:
        said = f"In {self.file_name}, the column '{self.head[0][self.column]}' has the scores."
        if self.system == "canvas":
            return said
        return (
            f"{said} Import it before the feedback files. Moodle skips grades that have changed "
            "since the worksheet was downloaded, also by feedback files or an earlier import: then "
            "give a fresh worksheet to --gradebook, or tick 'Allow updating records that have been "
            "modified more recently'."
        )

    def is_excused(self, line: Line) -> bool:
        return line.cells[self.column].strip().upper() == "EX"

    def is_too_high(self, score: float, total: float) -> bool:
        """Moodle skips a grade above the maximum without a word, which would leave none."""
        return self.system == "moodle" and score > total

    def earlier_score(self, line: Line, total: float) -> float | None:
        grade = number_in(line.cells[self.column])
        return None if grade is None else round(grade * total / (line.out_of or total or 1), 2)

    def filled_in(self, scores: Mapping[str, float], total: float) -> bytes:
        """Only students with a score: any other cell could undo a grade that was entered since."""
        text = io.StringIO()
        writer = csv.writer(text)
        columns = list(range(len(self.head[0])))
        if self.system == "moodle":
            columns = self.worksheet.returned_columns
        writer.writerows([row[i] for i in columns] for row in self.head)
        for line in (each for each in self.lines if each.student in scores):
            cells = [as_text(c) if c.strip() and c.strip() in line.name else c for c in line.cells]
            score = scores[line.student]
            score = total if self.is_too_high(score, total) else score
            cells[self.column] = shown(
                score * (line.out_of / total if line.out_of and total else 1)
            )
            writer.writerow([cells[i] for i in columns])
        # Canvas's importer would take a byte-order mark for a part of the first title.
        return text.getvalue().encode("utf-8" if self.system == "canvas" else "utf-8-sig")


def read_gradebook(path: Path, assignment: str, column: str | None = None) -> Gradebook:
    # Both systems match students by id, so a damaged letter in a name does no harm.
    text = text_of(path)
    try:
        for delimiter in DELIMITERS:
            rows = rows_in(text, delimiter)
            for top, header in enumerate(rows[:_ROWS_ABOVE_HEADER]):
                below = [row for row in rows[top + 1 :] if row != header]
                if book := _canvas(header, below, assignment, column) or _moodle(
                    header, below, column
                ):
                    return _checked(book)
    except SetupError as error:
        raise SetupError(f"{path}: {error}") from None
    raise SetupError(
        f"{path} is neither Canvas's gradebook export (Student, ID, ..., Section) nor Moodle's "
        "grading worksheet (Identifier, ..., Grade, Maximum grade), with its students' rows."
    )


def _checked(book: Gradebook) -> Gradebook:
    seen = set()
    for line in book.lines:
        if line.id in seen:
            raise SetupError(f"{line.name} (id {line.id}) has two rows. Remove one.")
        seen.add(line.id)
    if not book.lines:
        raise SetupError("it lists no students.")
    return book


def _canvas(
    header: list[str], rows: list[list[str]], assignment: str, column: str | None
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
                    f"the ID of {name} is '{by_title['ID']}', not a whole number. If a spreadsheet "
                    "changed it, export the gradebook again."
                )
            cells[kept.index("ID")] = number[1]
            sid, login = (by_title.get(title, "") for title in ("SIS User ID", "SIS Login ID"))
            book.lines.append(Line(cells, number[1], name, sid, login, [sid, login], None))
    for line in book.lines:
        line.out_of = out_of
    return book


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


def _moodle(header: list[str], rows: list[list[str]], column: str | None) -> Gradebook | None:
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
