"""A platform's gradebook, as the out folder keeps it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from rlgrade.classroom.cells import number_in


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
    """A gradebook. `head` holds the rows above the students', and `column` is the grade's."""

    system: Literal["canvas", "moodle"]
    head: list[list[str]]
    column: int
    lines: list[Line] = field(default_factory=list)

    @property
    def file_name(self) -> str:
        return f"{self.system}-gradebook.csv"

    def is_excused(self, line: Line) -> bool:
        return line.cells[self.column].strip().upper() == "EX"

    def earlier_score(self, line: Line, total: float) -> float | None:
        """The grade that a line already has, scaled to this total."""
        grade = number_in(line.cells[self.column])
        return None if grade is None else round(grade * total / (line.out_of or total or 1), 2)
