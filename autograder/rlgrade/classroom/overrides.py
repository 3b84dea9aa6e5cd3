"""Setting and removing a manual score. Each function says what it did."""

from __future__ import annotations

from rlgrade.classroom.cells import shown
from rlgrade.classroom.publish import check_outputs, publish
from rlgrade.classroom.record import OutFolder, Override, Record
from rlgrade.classroom.standings import standings_of
from rlgrade.faults import SetupError
from rlgrade.judge.results import printable


def set_override(out: OutFolder, who: str, score: float, reason: str) -> str:
    out.finished_record()  # a wrong folder is to get no lock file
    with out.held():
        record = out.finished_record()
        student = record.find(who)
        if not (record.total and 0 <= score <= record.total):
            raise SetupError(
                f"A score lies between 0 and {shown(record.total)}; {score:g} does not."
            )
        check_outputs(record, out)
        row = next(row for row in standings_of(record, out).rows if row.student is student)
        override = Override(
            student.name, round(score, 2), record.total, printable(reason), row.outcome.score
        )
        out.save_overrides({**out.overrides(), student.key: override})
        publish(record, out)
    said = f"{student.name} now has {shown(score)} instead of {shown(row.score) or 'no score'}."
    group = record.roster.authors()[row.outcome.submission.key] if row.outcome.submission else []
    others = "; ".join(each.name for each in group if each is not student)
    said += f" The rest of the group is unchanged: {others}." if others else ""
    return _with_column(said, record)


def remove_override(out: OutFolder, who: str) -> str:
    out.finished_record()
    with out.held():
        record = out.finished_record()
        check_outputs(record, out)
        overrides = out.overrides()
        key = who if who in overrides else record.find(who).key  # they may have left the export
        if key not in overrides:
            raise SetupError(f"{record.roster.students[key].name} has no manual score.")
        removed = overrides.pop(key)
        out.save_overrides(overrides)
        publish(record, out)
    said = f"Removed the manual score of {removed.name}: {shown(removed.score)} ({removed.reason})."
    return _with_column(said, record)


def _with_column(said: str, record: Record) -> str:
    return f"{said}\n{record.gradebook.what_was_filled}" if record.gradebook else said
