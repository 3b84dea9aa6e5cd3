"""marking/: a page and a sheet with all the answers to each written question."""

from __future__ import annotations

import csv
import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rlgrade.classroom.adjustments import Mark
from rlgrade.classroom.cells import as_text, shown
from rlgrade.classroom.extracts import stored_extract
from rlgrade.classroom.pages import write_page
from rlgrade.classroom.record import OutFolder
from rlgrade.classroom.row import Row
from rlgrade.classroom.standings import Standings, rows_by_submission
from rlgrade.faults import SetupError
from rlgrade_kit._runtime.loading.written import WrittenAnswer

# A sheet needs these. `version` says which answer was read, its mark then, and how many it had had.
COLUMNS = ("id", "question", "version", "mark", "comment")


class Script(NamedTuple):
    """One submission's answer to a question, with the students for whom it counts."""

    question: str
    rows: list[Row]

    @property
    def mark(self) -> Mark | None:
        """A member who has joined since has none, and so the group is marked again."""
        marks = [row.marks.get(self.question) for row in self.rows]
        return marks[0] if all(marks) else None

    @property
    def earlier_mark(self) -> Mark | None:
        """One that was given to another answer."""
        return None if self.mark else self.rows[0].stored.marks.get(self.question)

    @property
    def version(self) -> str:
        score, comment = (self.mark.score, self.mark.comment) if self.mark else (None, "")
        answer = self.rows[0].outcome.answer(self.question)
        return f"v{answer}-{entry_digest(score, comment)}-{len(self.history)}"

    @property
    def history(self) -> list[str]:
        """The digests of the marks and comments that the answer has had, oldest first."""
        mark = self.mark
        return [*mark.replaced, entry_digest(mark.score, mark.comment)] if mark else []

    @property
    def cells(self) -> list[str]:
        score, comment = (self.mark.score, self.mark.comment) if self.mark else (None, "")
        student = self.rows[0].student
        return [as_text(student.key), self.question, self.version, shown(score), as_text(comment)]


def entry_digest(score: float | None, comment: str) -> str:
    return hashlib.sha256(ascii([shown(score), comment.split()]).encode()).hexdigest()[:8]


def scripts_of(standings: Standings, question: str) -> list[Script]:
    groups = ([standings.rows[i] for i in x] for x in rows_by_submission(standings.rows).values())
    return [Script(question, rows) for rows in groups if rows[0].outcome.score is not None]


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
                about = [as_text(names), as_text(answer.text), len(answer.plots), " ".join(notes)]
                writer.writerow([*script.cells, shown(record.points[question]), *about])


def _with_answers(scripts: list[Script], out: OutFolder) -> Iterator[tuple[Script, WrittenAnswer]]:
    for script in scripts:
        outcome = script.rows[0].outcome
        extract = stored_extract(outcome.submission, out)
        if not extract and outcome.status == "graded":
            raise SetupError(f"{out.extracts} is damaged. Run rlgrade class again.")
        answer = (extract.answers if extract else {}).get(script.question, WrittenAnswer())
        if not answer:
            where = f" Look for one in work/{outcome.work}.zip." * bool(outcome.work)
            answer.problems.append(f"No answer was found.{where}")
        yield script, answer
