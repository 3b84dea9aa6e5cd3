"""rlgrade mark: storing the marks in markers' sheets, and writing the outputs again."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from rlgrade.classroom.marking.sheets import rows_of
from rlgrade.classroom.marking.taking import MarkImport
from rlgrade.classroom.pages.publish import adopt, check_outputs, publish
from rlgrade.classroom.scores.row import Row
from rlgrade.classroom.scores.standings import hand_back_notices, standings_of
from rlgrade.classroom.store.folder import OutFolder
from rlgrade.faults import SetupError


def take_marks(out: OutFolder, sheets: Sequence[Path], replace: bool = False) -> str:
    """Takes the sheets' marks, and returns what to tell staff.

    With `replace`, a sheet's mark wins over one that it had not seen.
    """
    with out.reopened() as record:
        standings, overrides = standings_of(record, out), out.overrides()
        taking = MarkImport(standings, replace)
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
        students = publish(standings, out).rows
    return "\n".join([*lines, *_still_waiting(students), *hand_back_notices(record, students)])


def _still_waiting(rows: list[Row]) -> list[str]:
    waiting = Counter(name for row in rows if row.waits_for_a_mark for name in row.pending)
    lines = [f"{name}: {n} student(s) still wait for a mark." for name, n in waiting.items()]
    return lines or ["No answer waits for a mark."]
