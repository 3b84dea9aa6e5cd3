"""marking/: a page and a sheet with all the answers to each written question."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from rlgrade.classroom.cells import as_csv, as_text, shown
from rlgrade.classroom.marking.answers import AnswerToMark, answers_to_mark
from rlgrade.classroom.marking.sheets import COLUMNS
from rlgrade.classroom.pages.rendering import write_page
from rlgrade.classroom.scores.standings import Standings
from rlgrade.classroom.store.extracts import stored_extract
from rlgrade.classroom.store.folder import OutFolder
from rlgrade.faults import SetupError
from rlgrade_core.written.answer import WrittenAnswer


def write_marking(standings: Standings, out: OutFolder, folder: Path) -> None:
    record = standings.record
    for question in record.written_questions:
        scripts = answers_to_mark(standings, question)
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
        (folder / f"marking/{question}.csv").write_bytes(as_csv(_sheet(scripts, out)))


def _sheet(scripts: list[AnswerToMark], out: OutFolder) -> Iterator[list[object]]:
    yield [*COLUMNS, "out_of", "name", "answer", "plots", "notes"]
    for script, answer in _with_answers(scripts, out):
        notes = [*answer.problems]
        if old := script.earlier_mark:
            notes.append(f"An earlier answer was given: {shown(old.score)} {old.comment}")
        names = "; ".join(row.student.name for row in script.rows)
        about = [as_text(names), as_text(answer.text_and_output), len(answer.plots)]
        yield [*script.cells, shown(script.worth), *about, as_text(" ".join(notes))]


def _with_answers(
    scripts: list[AnswerToMark], out: OutFolder
) -> Iterator[tuple[AnswerToMark, WrittenAnswer]]:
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
