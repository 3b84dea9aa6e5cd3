"""Taking marks back from sheets. A fault or a conflict in any row stops it with nothing stored."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime

from rlgrade.classroom.marking.answers import AnswerToMark, answers_to_mark
from rlgrade.classroom.marking.merging import merged
from rlgrade.classroom.marking.notices import MarkNotices
from rlgrade.classroom.marking.sheets import MarkAndComment, SheetRow
from rlgrade.classroom.scores.standings import Standings
from rlgrade.classroom.store.adjustments import Adjustments, Mark
from rlgrade.faults import SetupError
from rlgrade.judge.results import printable


@dataclass
class _Answer:
    """One answer, and the marks that this command gives it."""

    script: AnswerToMark
    given: list[Mark] = field(default_factory=list)

    @property
    def history(self) -> list[Mark]:
        return [*self.script.history, *self.given]

    def latest(self, digest: str) -> Mark | None:
        """The mark that the answer with this digest has now."""
        marks = [self.script.mark if digest == self.script.answer else self.script.earlier_mark]
        return next((x for x in reversed([*marks, *self.given]) if x and x.answer == digest), None)

    def seen_by(self, row: SheetRow) -> list[MarkAndComment]:
        """The marks that a row has held. Its version names the first of them only by a digest."""
        known = [row.assessment, MarkAndComment(), *map(self.script.assessment, self.history)]
        first = [each for each in known if each.digest == row.version.assessment][:1]
        return [*first, *row.saved_before]

    def taken_since(self, row: SheetRow) -> list[MarkAndComment | None]:
        """The marks that the answer has had since the row was written, the present one last."""
        digest, number = row.version.answer, row.version.number
        since = [mark for mark in self.history if mark.number > number]
        taken: list[MarkAndComment | None] = []
        if since and since[0].number > number + 1:
            taken.append(None)  # a mark in between is not on record
        taken += [self.script.assessment(mark) for mark in since if mark.answer == digest]
        return [*taken, self.script.assessment(self.latest(digest))]

    def give(self, assessment: MarkAndComment, row: SheetRow) -> None:
        self.given.append(
            Mark(
                assessment.score,
                self.script.worth,
                assessment.comment,
                row.version.answer,
                number=self.script.number + len(self.given) + 1,
                sheet=printable(row.sheet.name),
                taken=datetime.now().astimezone().replace(microsecond=0),
            )
        )

    def store(self, overrides: dict[str, Adjustments]) -> None:
        # A mark for an outdated answer must not displace one for the present answer.
        for mark in sorted(self.given, key=lambda each: each.answer == self.script.answer):
            for row in self.script.rows:
                overrides.setdefault(row.student.key, row.stored).set_mark(
                    self.script.question, mark
                )


class MarkImport:
    """The rows of sheets, merged one after another, and what staff must be told of them."""

    def __init__(self, standings: Standings, replace: bool) -> None:
        self._title, self._replace = standings.record.title, replace
        self.answers = [
            _Answer(script)
            for question in standings.record.written_questions
            for script in answers_to_mark(standings, question)
        ]
        self._by_student = {
            (row.student.key, answer.script.question): answer
            for answer in self.answers
            for row in answer.script.rows
        }
        self.notices = MarkNotices(replace)
        self._outdated: list[str] = []

    def take(self, row: SheetRow) -> None:
        """Merges one row. Raises SetupError, naming the row, if it cannot be read."""
        try:
            answer = self._by_student.get((row.student, row.question))
            if row.is_empty and not (answer and row.cells["version"]):
                return
            if not answer:
                raise SetupError(f"{self._title} has no such answer to mark.")
            self._merge(row, answer)
        except SetupError as error:
            where = printable(f"{row.sheet}, the row of '{row.student}' for '{row.question}'")
            raise SetupError(f"{where}: {error} No mark was taken.") from None

    def _merge(self, row: SheetRow, answer: _Answer) -> None:
        script, is_outdated = answer.script, row.version.answer != answer.script.answer
        if row.is_as_written and (
            row.is_from_a_page or is_outdated or not row.is_out_of(script.worth)
        ):
            return
        row.check_mark(script.worth)
        if is_outdated:
            self._outdated.append(row.student)
            if answer.latest(script.answer):
                return
        result = merged(row.assessment, answer.seen_by(row), answer.taken_since(row), self._replace)
        mark = answer.latest(row.version.answer)
        present = script.assessment(mark)
        self.notices.add(row, result, present, mark, is_stored=mark not in answer.given)
        if result.assessment != present:
            answer.give(result.assessment, row)

    def summary(self) -> list[str]:
        """The lines that tell staff what has been taken."""
        marks = comments = unexplained = 0
        for answer in self.answers:
            script = answer.script
            mark = answer.latest(script.answer)
            if not mark or mark not in answer.given:
                continue
            if mark.score == script.assessment(script.mark).score:
                comments += 1
            elif mark.score is not None:
                marks += 1
                has_answer = script.question in script.rows[0].outcome.behaviours
                if (mark.score or has_answer) and mark.score < mark.out_of and not mark.comment:
                    unexplained += 1
        lines = [f"Took {marks} mark(s)."]
        if unexplained:
            lines.append(
                f"{unexplained} take points off without a comment, so the feedback cannot say why."
            )
        if comments:
            lines.append(f"For {comments} answer(s), only the comment has changed.")
        if self._outdated:
            lines.append(
                "These students' rows do not count, as the answer has changed since it was read: "
                f"{', '.join(self._outdated)}."
            )
        return [*lines, *self.notices.lines()]
