"""Taking marks back from sheets. A fault in any row stops it before anything is stored."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from rlgrade.classroom.adjustments import Mark
from rlgrade.classroom.cells import as_typed, shown, table_in
from rlgrade.classroom.marking import COLUMNS, Script, entry_digest, scripts_of
from rlgrade.classroom.publish import adopt, check_outputs, publish
from rlgrade.classroom.record import OutFolder, Record
from rlgrade.classroom.standings import standings_of, what_was_filled
from rlgrade.faults import SetupError
from rlgrade.judge.results import printable


def take_marks(out: OutFolder, sheets: Sequence[Path]) -> str:
    """Says what it did. Only the rows that were filled in or changed count."""
    with out.reopened() as record:
        standings, overrides = standings_of(record, out), out.overrides()
        scripts = {
            (row.student.key, question): script
            for question in record.written_questions
            for script in scripts_of(standings, question)
            for row in script.rows
        }
        given: dict[tuple[str, str], Mark] = {}
        repeated = []
        for sheet in sheets:
            for cells in table_in(sheet, set(COLUMNS), "a sheet of marks"):
                who, question = as_typed(cells["id"]), cells["question"]
                try:
                    mark = _mark_in(cells, scripts.get((who, question)), record)
                    if mark and _was_replaced(mark, cells["version"], scripts[who, question]):
                        repeated.append(who)
                    elif mark and given.setdefault((who, question), mark) != mark:
                        raise SetupError("another row gives it another mark or comment.")
                except SetupError as error:
                    where = printable(f"{sheet}, the row of '{who}' for '{question}'")
                    raise SetupError(f"{where}: {error} No mark was taken.") from None
        outdated, taken, silent = [], 0, 0
        for key, mark in given.items():
            script = scripts[key]
            if mark.answer != script.rows[0].outcome.answer(script.question):
                outdated.append(key[0])
                if script.mark:
                    continue
            elif mark.score is not None:
                taken += 1
                needs_reason = mark.score or script.question in script.rows[0].outcome.behaviours
                silent += bool(needs_reason and mark.score < mark.out_of and not mark.comment)
            mark.replaced = script.history
            if mark.replaced[-1:] == [entry_digest(mark.score, mark.comment)]:
                mark.replaced.pop()
            for row in script.rows:
                overrides.setdefault(row.student.key, row.stored).marks[script.question] = mark
        adopt(record, out, sheets)
        check_outputs(record, out)
        out.save_overrides(overrides)
        rows = publish(record, out).rows
    waiting = Counter(name for row in rows if row.status == "pending" for name in row.pending)
    lines = [f"Took {taken} mark(s)."]
    if silent:
        lines.append(f"{silent} take points off without a comment, so the feedback cannot say why.")
    if outdated:
        lines.append(f"The answer has changed since it was read, for: {', '.join(outdated)}.")
    if repeated:
        lines.append(
            "Not taken again, as they have been changed since, are the marks for: "
            f"{', '.join(repeated)}. To go back, enter them on the present page or sheet."
        )
    lines += [
        f"{name}: {count} student(s) still wait for a mark." for name, count in waiting.items()
    ]
    lines += [] if waiting else ["No answer waits for a mark."]
    return "\n".join(lines + what_was_filled(record, rows))


def _was_replaced(mark: Mark, version: str, script: Script) -> bool:
    """Whether this mark has been taken since its sheet was written, and then changed."""
    since = script.history[int(version.rpartition("-")[2]) :]
    digest = entry_digest(mark.score, mark.comment)
    return digest in since and digest != since[-1]


def _mark_in(cells: dict[str, str], script: Script | None, record: Record) -> Mark | None:
    typed, comment = cells["mark"], printable(as_typed(cells["comment"]).replace("\r\n", "\n"))
    if not (typed or comment):
        return None
    if not script:
        raise SetupError(f"{record.title} has no such answer to mark.")
    if not (version := re.fullmatch(r"v(\w*)-(\w+)-\d{1,9}", cells["version"])):
        raise SetupError("its version has been changed.")
    if "\ufffd" in cells["comment"]:
        raise SetupError("its comment is not UTF-8. Save the sheet as CSV UTF-8.")
    worth, is_number = record.points[script.question], re.fullmatch(r"\d*[.,]?\d+", typed)
    score = round(float(typed.replace(",", ".")), 2) if is_number else None
    if entry_digest(score, comment) == version[2] and (is_number or not typed):
        return None  # so an old sheet undoes nothing
    if cells.get("out_of", "").replace(",", ".") not in ("", shown(worth), f"{worth:.2f}"):
        raise SetupError(
            f"it is out of {cells['out_of']}, but the question now has {shown(worth)}."
        )
    if typed and (score is None or score > worth):
        raise SetupError(f"a mark is a number from 0 to {shown(worth)}; {typed[:20]!r} is not.")
    return Mark(score, worth, comment, version[1])
