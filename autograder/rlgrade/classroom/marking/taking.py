"""Taking marks back from sheets. A fault or a conflict in any row stops it with nothing stored."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from datetime import datetime

from rlgrade.classroom.cells import shown
from rlgrade.classroom.marking.answers import AnswerToMark, CodeToMark, answers_to_mark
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
        digest, _, number = self.script.unmasked(row.version)
        since = [mark for mark in self.history if mark.number > number]
        taken: list[MarkAndComment | None] = []
        if since and since[0].number > number + 1:
            taken.append(None)  # a mark in between is not on record
        taken += [self.script.assessment(mark) for mark in since if mark.answer == digest]
        return [*taken, self.script.assessment(self.latest(digest))]

    def give(self, assessment: MarkAndComment, row: SheetRow) -> None:
        mark = Mark(
            assessment.score,
            self.script.worth,
            assessment.comment,
            self.script.unmasked(row.version).answer,
            number=self.script.number + len(self.given) + 1,
            sheet=printable(row.sheet.name),
            taken=datetime.now().astimezone().replace(microsecond=0),
        )
        if assessment.items:
            mark = self.script.rubric.mark(assessment.items, assessment.score, mark)
        self.given.append(mark)

    def store(self, overrides: dict[str, Adjustments]) -> None:
        # A mark for an outdated answer must not displace one for the present answer.
        for mark in sorted(self.given, key=lambda each: each.answer == self.script.answer):
            for row in self.script.rows:
                self.script.enter(mark, row, overrides.setdefault(row.student.key, row.stored))


class MarkImport:
    """The rows of sheets, merged one after another, and what staff must be told of them."""

    def __init__(self, standings: Standings, replace: bool) -> None:
        self._record, self._replace = standings.record, replace
        self.answers = [_Answer(x) for each in answers_to_mark(standings).values() for x in each]
        # A sheet is read whether or not marking was anonymous when it was written.
        self._by_id = {
            (id_, answer.script.question): answer
            for answer in self.answers
            for key in answer.script.keys
            for id_ in (key, self._record.alias(answer.script.question, key))
        }
        self.notices = MarkNotices(replace)
        self._outdated: list[str] = []
        self._dissolved: list[str] = []

    def take(self, row: SheetRow) -> None:
        """Merges one row. Raises SetupError, naming the row, if it cannot be read."""
        try:
            answer = self._by_id.get((row.student, row.question))
            row = replace(row, rubric=self._record.rubric_of(row.question))
            if row.is_empty and not (answer and row.cells["version"]):
                return
            if answer:
                self._merge(row, answer)
            elif row.question not in self._record.functions:
                raise SetupError(f"{self._record.title} has no such answer to mark.")
            elif not row.is_as_written:
                self._dissolved.append(printable(f"{row.student} ({row.assessment})"))
        except SetupError as error:
            where = printable(f"{row.sheet}, the row of '{row.student}' for '{row.question}'")
            raise SetupError(f"{where}: {error} No mark was taken.") from None

    def _merge(self, row: SheetRow, answer: _Answer) -> None:
        script = answer.script
        digest = script.unmasked(row.version).answer
        is_outdated = digest != script.answer
        if row.is_as_written and (
            row.is_from_a_page or is_outdated or not row.is_out_of(script.worth)
        ):
            return
        row.check_mark(script.worth)
        if is_outdated:
            self._outdated.append(row.student)
            if answer.latest(script.answer) or isinstance(script, CodeToMark):
                return
        result = merged(row.assessment, answer.seen_by(row), answer.taken_since(row), self._replace)
        is_only_a_comment = result.assessment.comment and not result.assessment.has_mark
        if isinstance(script, CodeToMark) and is_only_a_comment:
            raise SetupError("a comment on code needs a mark. Give one, or empty the comment.")
        mark = answer.latest(digest)
        present = script.assessment(mark)
        if not row.is_from_a_page and result.assessment.points != present.points:
            row.check_sum(script.worth)
        self.notices.add(row, result, present, mark, is_stored=mark not in answer.given)
        if result.assessment != present:
            answer.give(result.assessment, row)

    def summary(self) -> list[str]:
        """The lines that tell staff what has been taken."""
        marks = comments = unexplained = 0
        remarks = []
        for answer in self.answers:
            script = answer.script
            mark = answer.latest(script.answer)
            if not mark or mark not in answer.given:
                continue
            if script.assessment(mark).points == script.assessment(script.mark).points:
                comments += 1
            elif mark.score is not None:
                marks += 1
                has_answer = script.question in script.rows[0].outcome.behaviours
                says_why = mark.comment or mark.items
                if (mark.score or has_answer) and mark.score < mark.out_of and not says_why:
                    unexplained += 1
                remarks += _remarks_on(mark, script)
        lines = [f"Took {marks} mark(s).", *remarks]
        if unexplained:
            lines.append(
                f"{unexplained} mark(s) are below full points with no comment or item, so the "
                "feedback cannot say why."
            )
        if comments:
            lines.append(f"For {comments} answer(s), only the comment has changed.")
        if self._outdated:
            lines.append(
                "These students' rows do not count, as the answer has changed since it was read: "
                f"{', '.join(self._outdated)}."
            )
        if self._dissolved:
            lines.append(
                "These rows do not count, as no such group of code is left. New work, a regrade or "
                f"manual points have changed it: {'; '.join(self._dissolved)}."
            )
        return [*lines, *self.notices.lines()]


def _remarks_on(mark: Mark, script: AnswerToMark) -> list[str]:
    """What a marker may not have meant: code that loses by its mark, or a total that is capped."""
    start, score = f"  {script.id}, {script.question}:", mark.score or 0
    if isinstance(script, CodeToMark):
        lowered = sum(score < row.outcome.points[script.question] for row in script.rows)
        less = f" For {lowered}, that is less than the grader gave." if lowered else ""
        return [f"{start} {shown(score)} for {len(script.rows)} student(s).{less}"]
    total = script.rubric.total([*mark.items.values(), mark.added or 0], mark.out_of)
    if mark.added and total > mark.out_of:
        return [f"{start} items and added points come to {shown(total)}, so it has {shown(score)}."]
    return []
