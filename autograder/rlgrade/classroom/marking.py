"""marking/: a page and a sheet with all the answers to each written question."""

from __future__ import annotations

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rlgrade.classroom.adjustments import Mark
from rlgrade.classroom.cells import as_text, shown
from rlgrade.classroom.extracts import stored_extract
from rlgrade.classroom.pages import write_page
from rlgrade.classroom.record import OutFolder
from rlgrade.classroom.row import Row
from rlgrade.classroom.sheets import COLUMNS, Assessment, Version
from rlgrade.classroom.standings import Standings, rows_by_submission
from rlgrade.faults import SetupError
from rlgrade_core.written.answer import WrittenAnswer


class Script(NamedTuple):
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
        """A member who has joined since has none, and so the group is marked again."""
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
        """The latest that was given to another answer, while this one has none."""
        others = [each for each in self.history if each.answer != self.answer]
        return others[-1] if others and not self.mark else None

    @property
    def number(self) -> int:
        """The number of the latest mark, or 0."""
        return max((each.number for each in self.history), default=0)

    @property
    def version(self) -> Version:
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

        def entry(assessment: Assessment) -> list[str]:
            return [shown(assessment.score), assessment.comment]

        history = [
            {
                "number": mark.number,
                "entry": entry(self.assessment(mark)),
                "given": entry(Assessment(mark.score, mark.comment)),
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

    def assessment(self, mark: Mark | None) -> Assessment:
        """A mark and its comment, scaled to what the question is worth now."""
        if not mark:
            return Assessment()
        if mark.score is None:
            return Assessment(None, mark.comment)
        return Assessment(round(mark.score * self.worth / mark.out_of, 2), mark.comment)


def scripts_of(standings: Standings, question: str) -> list[Script]:
    worth = standings.record.points[question]
    groups = ([standings.rows[i] for i in x] for x in rows_by_submission(standings.rows).values())
    return [Script(question, worth, rows) for rows in groups if rows[0].outcome.score is not None]


def write_marking(standings: Standings, out: OutFolder, folder: Path) -> None:
    record = standings.record
    for question in record.written_questions:
        scripts = scripts_of(standings, question)
        write_page(
            "marking",
            folder / "marking" / f"{question}.html",
            title=record.title,
            name=question,
            question=record.questions[question],
            worth=record.points[question],
            columns=COLUMNS,
            answers=_with_answers(scripts, out),
        )
        with open(
            folder / f"marking/{question}.csv", "w", encoding="utf-8-sig", newline=""
        ) as file:
            writer = csv.writer(file)
            writer.writerow([*COLUMNS, "out_of", "name", "answer", "plots", "notes"])
            for script, answer in _with_answers(scripts, out):
                notes = [*answer.problems]
                if old := script.earlier_mark:
                    notes.append(f"An earlier answer was given: {shown(old.score)} {old.comment}")
                names = "; ".join(row.student.name for row in script.rows)
                about = [as_text(names), as_text(answer.text_and_output), len(answer.plots)]
                about.append(as_text(" ".join(notes)))
                writer.writerow([*script.cells, shown(record.points[question]), *about])


def _with_answers(scripts: list[Script], out: OutFolder) -> Iterator[tuple[Script, WrittenAnswer]]:
    for script in scripts:
        outcome = script.rows[0].outcome
        extract = stored_extract(outcome.submission, out)
        if not extract and outcome.status == "graded":
            raise SetupError(f"{out.extracts} is damaged. Run rlgrade class again.")
        answer = (extract.answers if extract else {}).get(script.question, WrittenAnswer())
        if not answer:
            where = f" Look for one in work/{outcome.work}.zip." if outcome.work else ""
            answer.problems.append(f"No answer was found.{where}")
        yield script, answer
