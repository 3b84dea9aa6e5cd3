"""Taking marks back from sheets. A fault or a conflict in any row stops it with nothing stored."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from rlgrade.classroom.adjustments import Adjustments, Mark
from rlgrade.classroom.mark_notices import MarkNotices
from rlgrade.classroom.marking import Script, scripts_of
from rlgrade.classroom.merging import merged
from rlgrade.classroom.publish import adopt, check_outputs, publish
from rlgrade.classroom.record import OutFolder
from rlgrade.classroom.row import Row
from rlgrade.classroom.sheets import Assessment, SheetRow, rows_of
from rlgrade.classroom.standings import Standings, hand_back_notices, standings_of
from rlgrade.faults import SetupError
from rlgrade.judge.results import printable


@dataclass
class _Answer:
    """One script, and the marks that this command gives it."""

    script: Script
    given: list[Mark] = field(default_factory=list)

    @property
    def history(self) -> list[Mark]:
        return [*self.script.history, *self.given]

    def latest(self, digest: str) -> Mark | None:
        """The mark that the answer with this digest has now."""
        marks = [self.script.mark if digest == self.script.answer else self.script.earlier_mark]
        return next((x for x in reversed([*marks, *self.given]) if x and x.answer == digest), None)

    def seen_by(self, row: SheetRow) -> list[Assessment]:
        """What the row has held. Its version names the first of these only by a digest."""
        known = [row.assessment, Assessment(), *map(self.script.assessment, self.history)]
        first = [each for each in known if each.digest == row.version.assessment][:1]
        return [*first, *row.saved_before]

    def taken_since(self, row: SheetRow) -> list[Assessment | None]:
        """What it has had since the row was written, ending with what it has now."""
        digest, number = row.version.answer, row.version.number
        since = [mark for mark in self.history if mark.number > number]
        taken: list[Assessment | None] = []
        if since and since[0].number > number + 1:
            taken.append(None)  # format version 2 kept no earlier marks
        taken += [self.script.assessment(mark) for mark in since if mark.answer == digest]
        return [*taken, self.script.assessment(self.latest(digest))]

    def give(self, assessment: Assessment, row: SheetRow) -> None:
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


class _Import:
    """The rows of sheets, merged one after another, and what staff must be told of them."""

    def __init__(self, standings: Standings, replace: bool) -> None:
        self._title, self._replace = standings.record.title, replace
        self.answers = [
            _Answer(script)
            for question in standings.record.written_questions
            for script in scripts_of(standings, question)
        ]
        self._by_student = {
            (row.student.key, answer.script.question): answer
            for answer in self.answers
            for row in answer.script.rows
        }
        self.notices = MarkNotices(replace)
        self._outdated: list[str] = []

    def take(self, row: SheetRow) -> None:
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


def take_marks(out: OutFolder, sheets: Sequence[Path], replace: bool = False) -> str:
    """Says what it did. With `replace`, a sheet's mark wins over one that it had not seen."""
    with out.reopened() as record:
        taking, overrides = _Import(standings_of(record, out), replace), out.overrides()
        rows = [row for sheet in sheets for row in rows_of(sheet)]
        # A page's sheets are taken in the order in which it saved them, however they were given.
        for row in sorted(rows, key=lambda each: len(each.cells.get("saved_before", "[]"))):
            taking.take(row)
        if taking.notices.conflicts:
            raise SetupError(taking.notices.refusal())
        lines = taking.summary()
        for answer in taking.answers:
            answer.store(overrides)
        adopt(record, out, sheets)
        check_outputs(record, out)
        out.save_overrides(overrides)
        students = publish(record, out).rows
    return "\n".join([*lines, *_still_waiting(students), *hand_back_notices(record, students)])


def _still_waiting(rows: list[Row]) -> list[str]:
    waiting = Counter(name for row in rows if row.status == "pending" for name in row.pending)
    lines = [f"{name}: {n} student(s) still wait for a mark." for name, n in waiting.items()]
    return lines or ["No answer waits for a mark."]
