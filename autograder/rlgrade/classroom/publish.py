"""Writing the files that staff read. They follow from the stored results alone."""

from __future__ import annotations

import csv
import io

from rlgrade.classroom.cells import as_text, shown
from rlgrade.classroom.record import OutFolder, Record
from rlgrade.classroom.report import write_report
from rlgrade.classroom.standings import Standings, standings_of
from rlgrade.files import write_atomically
from rlgrade.grading.results import printable


def publish(record: Record, out: OutFolder) -> Standings:
    standings = standings_of(record, out)
    write_atomically(out.grades, _grades(standings))
    if book := record.gradebook:
        excused = {line.student for line in book.lines if book.is_excused(line)}
        scores = {
            row.student.key: row.score
            for row in standings.rows
            if row.score is not None and (row.override or row.student.key not in excused)
        }
        write_atomically(out.path / book.file_name, book.filled_in(scores, record.total))
    write_report(standings, out)
    return standings


def _grades(standings: Standings) -> bytes:
    functions = list(standings.record.points)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(
        [
            *("name", "id", "sid", "email", "score", "status", *functions),
            *("graded_score", "late_percent", "earlier_score", "manual_reason"),
            *("mistakes", "submission", "notes"),
        ]
    )
    for row in standings.rows:
        student, outcome = row.student, row.outcome
        writer.writerow(
            [
                *map(as_text, (student.name, student.key, student.sid, student.email)),
                shown(row.score),
                outcome.status,
                *(shown(outcome.points.get(function)) for function in functions),
                *map(shown, (outcome.score, outcome.late_percent, row.earlier_score)),
                as_text(row.override.reason if row.override else ""),
                as_text(" ".join(outcome.mistakes)),
                as_text(printable(outcome.submission.key) if outcome.submission else ""),
                as_text(" ".join(" ".join(row.notes).split())),
            ]
        )
    # Without the mark, Excel takes UTF-8 for the local code page.
    return text.getvalue().encode("utf-8-sig")
