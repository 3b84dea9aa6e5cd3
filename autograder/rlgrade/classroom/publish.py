"""Writing the files that staff read. They follow from the stored results alone."""

from __future__ import annotations

import csv
import hashlib
import io
from pathlib import Path

from rlgrade.classroom.cells import as_text, shown
from rlgrade.classroom.record import OutFolder, Record
from rlgrade.classroom.report import write_report
from rlgrade.classroom.standings import Standings, standings_of
from rlgrade.faults import SetupError
from rlgrade.judge.results import printable

_VERSION_1_GRADES = "name,id,sid,email,score,status,".encode("utf-8-sig")


def check_outputs(record: Record, out: OutFolder) -> None:
    """Raises SetupError if publishing would overwrite what rlgrade did not write."""
    for path in (out.path / name for name in record.outputs):
        if path.exists() and not _is_ours(path, record):
            raise SetupError(
                f"{path} is not as rlgrade wrote it, and would be overwritten. Move it away, or "
                "choose another folder. To change a score, use rlgrade override."
            )


def _is_ours(path: Path, record: Record) -> bool:
    if record.written is None:
        return path.name != "grades.csv" or path.read_bytes().startswith(_VERSION_1_GRADES)
    return _digest(path) in record.written.get(path.name, [])


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def publish(record: Record, out: OutFolder) -> Standings:
    standings = standings_of(record, out)
    (out.scratch / out.grades.name).write_bytes(_grades(standings))
    if book := record.gradebook:
        excused = {line.student for line in book.lines if book.is_excused(line)}
        scores = {
            row.student.key: row.score
            for row in standings.rows
            if row.score is not None and (row.override or row.student.key not in excused)
        }
        (out.scratch / book.file_name).write_bytes(book.filled_in(scores, record.total))
    write_report(standings, out, out.scratch / out.report.name)
    check_outputs(record, out)  # a long run leaves time to edit one
    new = {name: [_digest(out.scratch / name)] for name in record.outputs}
    old = {name: [_digest(out.path / name)] for name in new if (out.path / name).exists()}
    # Wherever this is killed, the record knows the files that are there.
    others = record.written or {}
    record.written = others | {name: old.get(name, []) + new[name] for name in new}
    out.save_record(record)
    for name in new:
        (out.scratch / name).replace(out.path / name)
    record.written, record.finished = others | new, True
    out.save_record(record)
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
