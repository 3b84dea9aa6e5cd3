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


@dataclass
class Mark:
    """A person's points for a written answer. Without a `score`, only the comment is there yet."""

    score: FiniteFloat | None
    out_of: Annotated[FiniteFloat, Field(gt=0)]
    # For the student.
    comment: str
    # The digest of the answer that was read.
    answer: str
    # The digests of the marks and comments that it replaced, oldest first.
    replaced: list[str] = field(default_factory=list)


@dataclass
class Adjustments:
    """All of one student's. `exercises` and `marks` are by exercise."""

    name: str
    total: Override | None = None
    exercises: dict[str, Override] = field(default_factory=dict)
    extension: Extension | None = None
    marks: dict[str, Mark] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.total or self.exercises or self.extension or self.marks)
