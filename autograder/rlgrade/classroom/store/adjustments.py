"""What staff decide about a student. Unlike a result, none of it can be made again."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import AwareDatetime, Field, FiniteFloat


@dataclass
class Override:
    """Points in place of the grader's, for the total or for one exercise."""

    score: FiniteFloat
    # What could be earned at the time.
    out_of: Annotated[FiniteFloat, Field(gt=0)]
    # For staff alone.
    reason: str
    # What it replaced at the time.
    instead_of: float | None = None
    # For the student.
    comment: str = ""
    # The digest of the work that it was set for, and the group of answers, if it was set for one.
    work: str = ""
    group: str = ""


@dataclass
class Extension:
    """One student's due date."""

    due: AwareDatetime
    reason: str
    # Whether it was typed without an offset, and so follows the class's time zone, if known.
    is_local: bool | None = None


@dataclass
class Mark:
    """A person's points for an answer. Without a `score`, a written answer waits for one."""

    score: FiniteFloat | None
    out_of: Annotated[FiniteFloat, Field(gt=0)]
    # For the student.
    comment: str
    # The digest of the answer that was read.
    answer: str
    # Its place among the marks that the student has had for this question, counted from 1.
    number: int = 1
    # The name of the file that it came from, and when, if that is known.
    sheet: str = ""
    taken: AwareDatetime | None = None
    # The rubric's items that were ticked, with their values at the time, and the points that the
    # marker added to them. With items, the score follows the rubric.
    items: dict[str, FiniteFloat] = field(default_factory=dict)
    added: FiniteFloat | None = None


@dataclass
class Adjustments:
    """All that staff have entered for one student. The tables are by exercise."""

    name: str
    total: Override | None = None
    exercises: dict[str, Override] = field(default_factory=dict)
    extension: Extension | None = None
    marks: dict[str, Mark] = field(default_factory=dict)
    # Every mark that has been replaced, oldest first.
    earlier_marks: dict[str, list[Mark]] = field(default_factory=dict)

    def set_mark(self, question: str, mark: Mark) -> None:
        if question in self.marks:
            self.earlier_marks.setdefault(question, []).append(self.marks[question])
        self.marks[question] = mark

    def __bool__(self) -> bool:
        return bool(
            self.total or self.exercises or self.extension or self.marks or self.earlier_marks
        )
