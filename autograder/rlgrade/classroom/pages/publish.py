"""Writing the files that people read. They follow from what the folder stores alone."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from rlgrade.classroom.cells import as_csv, as_text, shown
from rlgrade.classroom.exports.gradebooks import filled_in
from rlgrade.classroom.likeness.comparing import note_earlier_copies
from rlgrade.classroom.pages.feedback import page_of, write_feedback
from rlgrade.classroom.pages.marking import write_marking
from rlgrade.classroom.pages.report import write_report
from rlgrade.classroom.scores.moves import published_scores
from rlgrade.classroom.scores.standings import Standings, standings_of
from rlgrade.classroom.store.folder import OutFolder
from rlgrade.classroom.store.migration.formats import is_version_1_output
from rlgrade.classroom.store.record import Record
from rlgrade.faults import SetupError
from rlgrade.judge.results import printable


def check_outputs(record: Record, out: OutFolder, more: Iterable[str] = ()) -> None:
    """Raises SetupError if publishing would overwrite what rlgrade did not write."""
    for name in dict.fromkeys([*record.outputs, *_replaced(record), *more]):
        path = out.path / name
        if path.exists() and not _is_ours(name, record, out):
            advice = "To change a score, use rlgrade override."
            if name.startswith("marking/") and name.endswith(".csv"):
                advice = "If it holds marks, give it to rlgrade mark."
            raise SetupError(
                f"{path} is not as rlgrade wrote it, and would be overwritten. Move it away, or "
                f"choose another folder. {advice}"
            )


def adopt(record: Record, out: OutFolder, sheets: Sequence[Path]) -> None:
    """Allows the folder's own sheets to be overwritten, now that their marks have been taken."""
    taken = {sheet.resolve() for sheet in sheets}
    for name, digests in (record.written or {}).items():
        if name.startswith("marking/") and (out.path / name).resolve() in taken:
            digests.append(_digest(out.path / name))


def _replaced(record: Record) -> list[str]:
    """The earlier outputs that depend on the results, which publishing rewrites or removes."""
    return [
        name
        for name in record.written or {}
        if name.endswith("-feedback.zip") or name.startswith(("feedback/", "marking/"))
    ]


def _is_ours(name: str, record: Record, out: OutFolder) -> bool:
    if record.written is None:
        return is_version_1_output(out.path / name, record.outputs)
    return _digest(out.path / name) in record.written.get(name, [])


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def publish(earlier: Standings, out: OutFolder) -> Standings:
    """Brings the standings up to date with their record and the adjustments, and writes them out.

    Only the files that change are replaced. The record is then saved as finished.
    """
    record, draft = earlier.record, out.scratch / "outputs"
    standings = standings_of(record, out, earlier)
    note_earlier_copies(standings.rows, record)
    draft.mkdir()
    _write_all(standings, out, draft)
    files = sorted(filter(Path.is_file, draft.rglob("*")))
    new = {path.relative_to(draft).as_posix(): [_digest(path)] for path in files}
    check_outputs(record, out, new)  # a long run leaves time to edit one
    stale = [name for name in _replaced(record) if name not in new]
    old = {name: [_digest(out.path / name)] for name in new if (out.path / name).exists()}
    others = record.written or {}
    if changed := [name for name in new if old.get(name) != new[name]]:
        # Wherever this is killed, the record knows the files that are there.
        record.written = others | {name: old.get(name, []) + new[name] for name in new}
        out.save_record(record)
    for name in changed:
        (out.path / name).parent.mkdir(exist_ok=True)
        (draft / name).replace(out.path / name)
    for name in stale:  # such as the page of a score that is pending again
        (out.path / name).unlink(missing_ok=True)
    kept = {name: digests for name, digests in others.items() if name not in stale}
    record.written, record.finished = dict(sorted((kept | new).items())), True
    record.published = published_scores(standings.rows)
    out.save_record(record)
    return standings


def _write_all(standings: Standings, out: OutFolder, folder: Path) -> None:
    record = standings.record
    (folder / out.grades.name).write_bytes(as_csv(_grades(standings)))
    if book := record.gradebook:
        excused = {line.student for line in book.lines if book.is_excused(line)}
        scores = {
            row.student.key: row.score
            for row in standings.rows
            if row.score is not None and (row.override or row.student.key not in excused)
        }
        (folder / book.file_name).write_bytes(filled_in(book, scores, record.total))
    write_report(standings, out, folder / out.report.name)
    write_marking(standings, out, folder)
    write_feedback(standings, out, folder)


def _grades(standings: Standings) -> Iterator[list[str]]:
    """The rows of grades.csv."""
    exercises = list(standings.record.points)
    yield [
        *("name", "id", "sid", "email", "score", "status", *exercises),
        *("graded_score", "late_percent", "earlier_score", "manual_reason"),
        *("mistakes", "submission", "feedback", "notes", "graded_by", "comments"),
    ]
    for row in standings.rows:
        student, outcome, points = row.student, row.outcome, row.points
        yield [
            *map(as_text, (student.name, student.key, student.sid, student.email)),
            shown(row.score),
            row.status,
            *(shown(points.get(name)) for name in exercises),
            *map(shown, (row.graded_score, row.late.percent or None, row.earlier_score)),
            as_text("; ".join(row.reasons)),
            as_text(" ".join(outcome.mistakes)),
            as_text(printable(outcome.submission.key) if outcome.submission else ""),
            page_of(row),
            as_text(" ".join(" ".join(row.notes).split())),
            outcome.graded_by,
            as_text("\n".join(row.comments)),
        ]
