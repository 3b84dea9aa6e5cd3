"""marking/: a page and a sheet for each written question, and each exercise with code to read."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from rlgrade.classroom.cells import as_csv, as_text, shown
from rlgrade.classroom.marking.anonymity import common_words, hidden_answer, hidden_feedback, hider
from rlgrade.classroom.marking.answers import AnswerToMark, CodeToMark, answers_to_mark
from rlgrade.classroom.marking.sheets import COLUMNS, ITEM, MarkAndComment
from rlgrade.classroom.pages.rendering import results_for, write_page
from rlgrade.classroom.scores.standings import Standings
from rlgrade.classroom.store.extracts import Extract, stored_extract
from rlgrade.classroom.store.folder import OutFolder
from rlgrade.faults import SetupError
from rlgrade.judge.losses import losses_in
from rlgrade_core.written.answer import WrittenAnswer


@dataclass
class _Card:
    """What a marker is shown of one answer. With anonymous marking, it has no sign of a student."""

    script: AnswerToMark
    # Each student's name and id.
    students: list[tuple[str, str]]
    answer: WrittenAnswer = field(default_factory=WrittenAnswer)
    # For code: each different text of it, and the grader's feedback on the first.
    programs: list[str] = field(default_factory=list)
    feedback: list[str] = field(default_factory=list)

    @property
    def cell(self) -> str:
        """Its id, as a sheet has it."""
        return as_text(self.script.id)

    @property
    def scores(self) -> str:
        """The points that its students have now, as in "12" or "3, 12"."""
        found = {row.points[self.script.question] for row in self.script.rows}
        return ", ".join(map(shown, sorted(found)))

    @property
    def stored(self) -> dict[str, object]:
        """What the page's script needs to bring a draft up to date."""

        def entry(assessment: MarkAndComment) -> list[object]:
            return [shown(assessment.score), assessment.comment, assessment.items]

        script, version = self.script, self.script.version
        history = [
            {
                "number": mark.number,
                "entry": entry(script.assessment(mark)),
                "given": entry(MarkAndComment.given_in(mark)),
            }
            for mark in script.history
            if mark.answer == script.answer
        ]
        return {
            "answer": version.answer,
            "version": str(version),
            "number": script.number,
            "entry": entry(script.assessment(script.mark)),
            "history": history,
        }


def links_to_answers(standings: Standings) -> dict[str, dict[str, str]]:
    """For each marking page, the address of each student's answer. An anonymous page has none."""
    return {
        name: {
            row.student.key: f"marking/{quote(name)}.html#{quote(script.id)}"
            for script in scripts
            for row in script.rows
            if not standings.record.is_anonymous
        }
        for name, scripts in answers_to_mark(standings).items()
    }


def write_marking(standings: Standings, out: OutFolder, folder: Path) -> None:
    record = standings.record
    common = common_words(standings, out) if record.is_anonymous else set()
    for name, scripts in answers_to_mark(standings).items():
        rubric, question = record.rubric_of(name), record.questions.get(name)
        ticked = {item for each in scripts if each.mark for item in each.mark.items}
        items = [item for item in rubric.values if item in rubric.items or item in ticked]
        titles = [*COLUMNS, *(ITEM + item for item in items), "out_of", "present_score", "name"]
        titles += ["answer", "plots", "notes"] if question else ["students", "code", "feedback"]
        sheet: list[list[object]] = [[*titles]]
        write_page(
            "marking",
            folder / "marking" / f"{name}.html",
            title=record.title,
            name=name,
            question=question,
            worth=record.points[name],
            rubric=rubric,
            is_anonymous=record.is_anonymous,
            columns=[*COLUMNS, *(ITEM + item for item in rubric.values)],
            cards=_cards(scripts, common, out, items, sheet),
        )
        (folder / f"marking/{name}.csv").write_bytes(as_csv(sheet))


def _cards(
    scripts: list[AnswerToMark],
    common: set[str],
    out: OutFolder,
    items: list[str],
    sheet: list[list[object]],
) -> Iterator[_Card]:
    """Yields the cards one at a time, since plots are large, and adds their rows to the `sheet`."""
    for script in scripts:
        card, hide = _Card(script, []), None
        if script.record.is_anonymous:
            hide = hider(script.rows, common)
        else:
            card.students = [(row.student.name, row.student.key) for row in script.rows]
        if isinstance(script, CodeToMark):
            _add_code(card, out, hide)
        else:
            _add_answer(card, out, hide)
        sheet.append(_sheet_row(card, items))
        yield card


def _sheet_row(card: _Card, items: list[str]) -> list[object]:
    script, answer = card.script, card.answer
    score, comment, ticked = script.assessment(script.mark)
    cells: list[object] = [card.cell, script.question, script.version, shown(score)]
    cells += [as_text(comment), *("x" if item in ticked else "" for item in items)]
    names = as_text("; ".join(name for name, _ in card.students))
    if isinstance(script, CodeToMark):
        code, feedback = (as_text("".join(each[:1])) for each in (card.programs, card.feedback))
        return [*cells, shown(script.worth), card.scores, names, len(script.rows), code, feedback]
    notes = [*answer.problems]
    if old := script.earlier_mark:
        notes.append(f"An earlier answer was given: {shown(old.score)} {old.comment}")
    cells += [shown(script.worth), shown(script.mark.score if script.mark else None), names]
    return [*cells, as_text(answer.text_and_output), len(answer.plots), as_text(" ".join(notes))]


def _add_answer(card: _Card, out: OutFolder, hide: Callable[[str], str] | None) -> None:
    row = card.script.rows[0]
    extract = stored_extract(row.outcome.submission, out)
    if not extract and row.outcome.status == "graded":
        raise SetupError(f"{out.extracts} is damaged. Run rlgrade class again.")
    answer = (extract or Extract()).answers.get(card.script.question, WrittenAnswer())
    card.answer = hidden_answer(answer, hide) if hide else answer
    if answer:
        return
    where = f" Look for one in work/{row.outcome.work}.zip." if row.outcome.work else ""
    if hide:
        where = " It may be in another file: give its id to whoever ran rlgrade class."
    card.answer.problems.append(f"No answer was found.{where}")


def _add_code(card: _Card, out: OutFolder, hide: Callable[[str], str] | None) -> None:
    """Adds the group's programs, shortest first. That order says nothing of their authors."""
    exercise, authors = card.script.question, {}
    for row in card.script.rows:
        # A folder of format version 1 has results without a copy of their work.
        extract = stored_extract(row.outcome.submission, out) or Extract()
        authors[_program(extract, exercise)] = row
    card.programs = sorted(authors, key=lambda each: (not each, len(each), each))
    results = results_for(authors[card.programs[0]], out)
    losses = losses_in(results.tests if results else [], exercise)
    # The self-check's feedback has the smallest failing case, so the visible entries come first.
    card.feedback = [each.text for each in sorted(losses, key=lambda each: each.is_hidden)]
    if hide:
        card.programs = [*map(hide, card.programs)]
        card.feedback = [hidden_feedback(each, hide) for each in card.feedback]


def _program(extract: Extract, exercise: str) -> str:
    """The exercise's definition, and those of the student's own that it uses."""
    names, texts = [exercise], []
    for name in names:
        own = [code for each, code in extract.definitions if each == name]
        texts += own
        used = set(re.findall(r"\w+", " ".join(own))) - set(names)
        names += dict.fromkeys(each for each, _ in extract.definitions if each in used)
    return "\n\n".join(texts)
