"""The answers that staff mark, each with the marks that it has had."""

from __future__ import annotations

from typing import NamedTuple

from rlgrade.classroom.cells import as_text, shown
from rlgrade.classroom.marking.sheets import MarkAndComment, Version
from rlgrade.classroom.scores.row import Row
from rlgrade.classroom.scores.standings import Standings, rows_by_submission
from rlgrade.classroom.store.adjustments import Mark


class AnswerToMark(NamedTuple):
    """One submission's answer to a question, with the students for whom it counts."""

    question: str
    worth: float
    rows: list[Row]

    @property
    def answer(self) -> str:
        """The digest of the answer."""
        return self.rows[0].outcome.answer(self.question)

    @property
    def mark(self) -> Mark | None:
        """The mark that all its students have. If one has joined since, it is marked again."""
        marks = [row.marks.get(self.question) for row in self.rows]
        return marks[0] if all(marks) else None

    @property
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
        return Version(self.answer, self.assessment(self.mark).digest, self.number)

    @property
    def cells(self) -> list[str]:
        """Its row of the sheet, as far as `COLUMNS` go."""
        score, comment = self.assessment(self.mark)
        student = as_text(self.rows[0].student.key)
        return [student, self.question, str(self.version), shown(score), as_text(comment)]

    @property
    def stored(self) -> dict[str, object]:
        """What the page's script needs to bring a draft up to date."""

        def entry(assessment: MarkAndComment) -> list[str]:
            return [shown(assessment.score), assessment.comment]

        history = [
            {
                "number": mark.number,
                "entry": entry(self.assessment(mark)),
                "given": entry(MarkAndComment(mark.score, mark.comment)),
            }
            for mark in self.history
            if mark.answer == self.answer
        ]
        return {
            "answer": self.answer,
            "version": str(self.version),
            "number": self.number,
            "entry": entry(self.assessment(self.mark)),
            "history": history,
        }

    def assessment(self, mark: Mark | None) -> MarkAndComment:
        """A mark and its comment, scaled to what the question is worth now."""
        if not mark:
            return MarkAndComment()
        if mark.score is None:
            return MarkAndComment(None, mark.comment)
        return MarkAndComment(round(mark.score * self.worth / mark.out_of, 2), mark.comment)


def answers_to_mark(standings: Standings, question: str) -> list[AnswerToMark]:
    """The answer to a question in each submission that counts and has a result."""
    worth = standings.record.points[question]
    groups = ([standings.rows[i] for i in x] for x in rows_by_submission(standings.rows).values())
    return [
        AnswerToMark(question, worth, rows) for rows in groups if rows[0].outcome.score is not None
    ]
