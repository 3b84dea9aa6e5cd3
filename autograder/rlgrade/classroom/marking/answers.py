"""The answers that staff mark, each with the marks that it has had.

An answer is one submission's to a written question, or the code of all who fail an exercise alike.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from rlgrade.classroom.marking.sheets import MarkAndComment, Version
from rlgrade.classroom.scores.row import Row
from rlgrade.classroom.scores.standings import Standings, rows_by_submission
from rlgrade.classroom.store.adjustments import Adjustments, Mark, Override
from rlgrade.classroom.store.record import Record
from rlgrade.classroom.store.rubric import Rubric


@dataclass
class AnswerToMark:
    """One submission's answer to a question, with the students for whom it counts."""

    record: Record
    question: str
    rows: list[Row]

    @property
    def worth(self) -> float:
        return self.record.points[self.question]

    @property
    def rubric(self) -> Rubric:
        return self.record.rubric_of(self.question)

    @property
    def answer(self) -> str:
        """The digest of the answer."""
        return self.rows[0].outcome.answer(self.question)

    @property
    def keys(self) -> list[str]:
        """The ids by which a sheet that is not anonymous may call it."""
        return [row.student.key for row in self.rows]

    @cached_property
    def id(self) -> str:
        """What a sheet that is written now calls it."""
        key = self.keys[0]
        return self.record.alias(self.question, key) if self.record.is_anonymous else key

    @cached_property
    def mark(self) -> Mark | None:
        """The mark that all its students have. If one has joined since, it is marked again."""
        marks = [row.marks.get(self.question) for row in self.rows]
        return marks[0] if all(marks) else None

    @cached_property
    def history(self) -> list[Mark]:
        """Every mark that has been taken, for this answer or an earlier one, oldest first."""
        marks: list[Mark] = []
        for stored in (row.stored for row in self.rows if self.question in row.stored.marks):
            own = [*stored.earlier_marks.get(self.question, []), stored.marks[self.question]]
            marks += [each for each in own if each not in marks]
        return sorted(marks, key=lambda each: each.number)

    @property
    def earlier_mark(self) -> Mark | None:
        """The latest mark that was given to an earlier answer, while this one has none."""
        others = [each for each in self.history if each.answer != self.answer]
        return others[-1] if others and not self.mark else None

    @property
    def number(self) -> int:
        """The number of the latest mark, or 0."""
        return max((each.number for each in self.history), default=0)

    @property
    def version(self) -> Version:
        """What a sheet that is written now has seen of this answer."""
        digest = self._masked(self.answer) if self.record.is_anonymous else self.answer
        return Version(digest, self.assessment(self.mark).digest, self.number)

    def unmasked(self, version: Version) -> Version:
        """A sheet's version, with the answer's own digest in place of an anonymous one."""
        known = [self.answer, *(each.answer for each in self.history)]
        digests = {self._masked(each): each for each in known}
        return version._replace(answer=digests.get(version.answer, version.answer))

    def _masked(self, digest: str) -> str:
        """A digest that matches nothing in results/ or work/, nor any text that a marker has."""
        return self.record.masked("digest", self.question, digest)

    def assessment(self, mark: Mark | None) -> MarkAndComment:
        """A mark as a marker would enter it, scaled to what the question is worth now."""
        if not mark:
            return MarkAndComment()
        if mark.items:
            now = self.rubric.rescored(mark, self.worth)
            return MarkAndComment(now.added, mark.comment, tuple(sorted(now.items)))
        if mark.score is None:
            return MarkAndComment(None, mark.comment)
        return MarkAndComment(round(mark.score * self.worth / mark.out_of, 2), mark.comment)

    def enter(self, mark: Mark, row: Row, adjustments: Adjustments) -> None:
        """Enters a new mark in the adjustments of one of its students."""
        adjustments.set_mark(self.question, mark)


@dataclass
class CodeToMark(AnswerToMark):
    """The submissions whose code for an exercise fails alike, and has no whole account.

    Its mark is its students' manual points, which `rlgrade override` can set and remove too.
    """

    @property
    def keys(self) -> list[str]:
        return [self.rows[0].outcome.unexplained[self.question]]

    @property
    def answer(self) -> str:
        return self.keys[0].rpartition("-")[2]

    @cached_property
    def mark(self) -> Mark | None:
        given = [row.manual.get(self.question) for row in self.rows]
        first = given[0]
        if not first or any(
            not each or (each.score, each.comment) != (first.score, first.comment) for each in given
        ):
            return None
        sheets = [each.sheet for each in self.history[-1:] if each.score == first.score]
        return Mark(
            first.score, self.worth, first.comment, self.answer, self.number, "".join(sheets)
        )

    @property
    def earlier_mark(self) -> None:
        return None

    def enter(self, mark: Mark, row: Row, adjustments: Adjustments) -> None:
        super().enter(mark, row, adjustments)
        if mark.score is None:
            adjustments.exercises.pop(self.question, None)
            return
        adjustments.exercises[self.question] = Override(
            mark.score,
            mark.out_of,
            f"Marked in {mark.sheet}",
            row.outcome.points[self.question],
            mark.comment,
            row.outcome.work,
            self.keys[0],
        )


def answers_to_mark(standings: Standings) -> dict[str, list[AnswerToMark]]:
    """The answers by written question or exercise, in the order in which markers see them."""
    record, found = standings.record, {}
    groups = ([standings.rows[i] for i in x] for x in rows_by_submission(standings.rows).values())
    with_result = [rows for rows in groups if rows[0].outcome.score is not None]
    for question in record.written_questions:
        found[question] = [AnswerToMark(record, question, rows) for rows in with_result]
        if record.is_anonymous:
            found[question].sort(key=lambda each: each.id)
    for exercise in record.functions:
        if code := _code_to_mark(standings, exercise):
            found[exercise] = sorted(code, key=lambda each: (-len(each.rows), each.id))
    return found


def _code_to_mark(standings: Standings, exercise: str) -> list[AnswerToMark]:
    """An exercise's groups, without the students who have manual points of their own there."""
    groups = defaultdict(list)
    for row in standings.rows:
        manual = row.manual.get(exercise)
        if exercise in row.outcome.unexplained and (not manual or manual.group):
            groups[row.outcome.unexplained[exercise]].append(row)
    return [CodeToMark(standings.record, exercise, rows) for rows in groups.values()]
